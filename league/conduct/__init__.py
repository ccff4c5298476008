"""Penalties given on the floor, as each player's private record, and the bans that follow."""
