"""Boards: totals that are stored, ranks that are derived, and the working behind both."""
