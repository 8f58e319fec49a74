"""Corpora, fitting and scoring. Nothing here is imported when the product starts."""
