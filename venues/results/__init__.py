"""Results: who played and where they finished, revised but never overwritten."""
