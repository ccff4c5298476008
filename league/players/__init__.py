"""What the league, rather than one venue, does about a player."""
