"""What a playoff's finishers win, and whether they have had it."""
