"""The audit log, read back in plain words."""
