"""Standings and playoff fields as tables, for the command line and for downloads."""
