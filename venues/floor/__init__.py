"""A game as it is played: its events and their rules. Only `log` touches the database."""
