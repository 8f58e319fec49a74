"""Events from analysed sentences: candidates, features, log-linear scores and the ILP (Li et al., IV and V)."""
