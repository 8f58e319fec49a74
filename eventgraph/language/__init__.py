"""Tokens, sentences, trees, names and word vectors."""
