"""Telling a field of its seats, and taking the answers."""
