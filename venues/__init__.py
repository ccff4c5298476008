"""The record of each night. Nothing here knows what a season is, or what a place is worth."""
