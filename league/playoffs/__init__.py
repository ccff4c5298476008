"""Championships, and who has a seat in them."""
