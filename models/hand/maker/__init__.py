"""Sculpts the hand and its sleeve, in millimetres: `python -m models.hand.maker`."""
