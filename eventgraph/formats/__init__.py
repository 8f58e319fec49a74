"""Graphs and results as text, written as they stream."""
