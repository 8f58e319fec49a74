"""Events from analysed sentences: candidates, log-linear scores, and Markov logic as an ILP (Li et al., IV and V)."""
