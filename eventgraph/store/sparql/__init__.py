"""SPARQL over the store: rdflib parses it, SQL answers it, and Python does what SQL cannot."""
