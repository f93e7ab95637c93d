"""Builds the rooms round the table, and bakes their panoramas: `python -m models.rooms.maker`."""
