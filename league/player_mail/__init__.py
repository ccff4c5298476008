"""Mail that players ask for: their standing, and word of a cancelled game."""
