"""What an event's words mean: whether it happened, when, how many, and who is named."""
