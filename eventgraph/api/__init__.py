"""`eventgraph serve`: SPARQL, JSON routes and pages, as a thin shell over `EventGraph` that can only read."""
