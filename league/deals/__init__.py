"""Deals: the players left in a game agree to share its prizes another way."""
