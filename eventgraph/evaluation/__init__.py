"""What `eventgraph evaluate` measures. Runs on the base install, with no torch."""
