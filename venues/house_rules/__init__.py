"""How a game is run: the starting stack and the blinds. A season's rules say how it is scored."""
