"""Seasons: their dates, rules, venues and groups, and how they close."""
