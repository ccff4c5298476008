"""The benchmark, and the invented leagues that it runs on. It is not part of the wheel."""
