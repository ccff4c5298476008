"""Collecting prizes of money: ID, expiry, passing on, and flags for tax."""
