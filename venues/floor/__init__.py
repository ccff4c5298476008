"""A game as it is played. Only `log` and `unfinished` touch the database."""
