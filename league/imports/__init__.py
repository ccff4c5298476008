"""A league's own files: read by `survey` and `reader`, then scored, or planned and saved."""
