"""A position from the player's real table: read from a photograph or set up by hand, and then put to use."""
