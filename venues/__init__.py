"""What happens at a bar: venues, staff, slots, games, players, entries and results."""
