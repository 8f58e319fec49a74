"""Questions put to the store, all through SPARQL."""
