"""The compiler from algebra to SQL."""
