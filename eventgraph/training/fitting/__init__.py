"""Fitting all that stands on the encoder: log-linear models, formulas and tables."""
