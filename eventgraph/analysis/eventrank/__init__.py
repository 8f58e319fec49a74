"""EventRank, and the summaries made with it (Li et al., section VII)."""
