"""A game as it is played: its events, and the rules that decide them. Only `log` touches the database."""
