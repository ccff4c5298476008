"""The live game, as pure rules over its log. Only `log` touches the database."""
