"""A flight on the day: its door, its seat draw and its outcome."""
