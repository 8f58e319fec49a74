"""`eventgraph train`: from a user's labelled text to a model folder. `extraction/semafor` does the learning."""
