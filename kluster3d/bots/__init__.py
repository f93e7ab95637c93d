"""The computer players. Each plans a whole turn from its start, with a fixed amount of work."""
