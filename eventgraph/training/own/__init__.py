"""Learning a schema of the user's own from labelled text: `eventgraph train`."""
