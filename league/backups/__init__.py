"""Backups: the folder that holds them, making one, and restoring one."""
