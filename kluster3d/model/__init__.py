"""This package holds the values that all others share. Units are SI, unless a name gives another."""
