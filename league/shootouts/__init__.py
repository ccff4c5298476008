"""Qualifiers whose best at each table go on to a final."""
