"""Editing house rules. The office, a manager and a host share these pages."""
