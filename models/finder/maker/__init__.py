"""Trains the network that finds the cord and the stones in a photograph."""
