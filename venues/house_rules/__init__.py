"""How a game is run, from the chips to the prizes. A season's rules say how it is scored."""
