"""Which events report the same happening."""
