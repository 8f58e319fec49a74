"""Quads in SQL, and SPARQL over them. Knows nothing of events."""
