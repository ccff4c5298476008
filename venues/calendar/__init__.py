"""When games are played: slots, the games that they generate, and holidays."""
