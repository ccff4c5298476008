"""Mail waits here, from the change that caused it until a server has taken it."""
