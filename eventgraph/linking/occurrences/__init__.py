"""Which reports are of the same happening."""
