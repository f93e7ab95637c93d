"""Drapes the pouch's cloth: `python -m models.pouch.maker`."""
