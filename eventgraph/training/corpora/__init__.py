"""Readers of the public data and of our own labels."""
