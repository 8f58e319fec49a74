"""The vocabulary, and events as triples in it."""
