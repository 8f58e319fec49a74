"""What the events of one article mean: whether they happened, when, to whom, and who says so."""
