"""What the compiler does not cover, in Python and rdflib, above the parts that it does."""
