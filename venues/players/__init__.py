"""The people who play: their records, how they are found and shown, and bans."""
