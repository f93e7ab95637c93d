"""Draws snapshots. It holds no game state."""
