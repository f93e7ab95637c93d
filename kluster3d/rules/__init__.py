"""This package holds the rules of Kluster, as pure functions."""
