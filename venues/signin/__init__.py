"""Signing players in at the door."""
