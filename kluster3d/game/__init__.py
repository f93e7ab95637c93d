"""Runs commands on the world, and referees what comes of them."""
