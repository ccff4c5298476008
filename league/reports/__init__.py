"""Figures for the office and for managers, added up from the current results."""
