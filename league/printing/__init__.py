"""Sheets for the bar's wall and the host's clipboard."""
