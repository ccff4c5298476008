"""What the league writes to players and staff, and who wants it."""
