"""Running a game on the floor, and what the league makes of it."""
