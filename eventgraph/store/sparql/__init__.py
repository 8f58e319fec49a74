"""SPARQL over the store: rdflib parses it, SQL joins its triple patterns, and rdflib does the rest."""
