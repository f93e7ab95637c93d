"""Stones: their shapes, mass properties, stable facets and dipole clouds."""
