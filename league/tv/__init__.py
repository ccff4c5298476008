"""What the screen on the wall shows during a game. All of it is public."""
