"""Lays the daily tables: `python -m models.dailies.maker`."""
