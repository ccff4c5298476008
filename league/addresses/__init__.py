"""How the league comes to have a player's e-mail address or phone number."""
