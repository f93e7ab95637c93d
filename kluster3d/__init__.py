"""Kluster, the magnet dexterity game, simulated in 3D. Only the names in `__all__` are public."""

__version__ = "0.1.0"
__all__ = ["__version__"]
