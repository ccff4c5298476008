"""A whole database as one file, which loads into SQLite or PostgreSQL."""
