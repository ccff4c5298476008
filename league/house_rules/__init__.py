"""Changing house rules, and their words: each option's label, and what players read."""
