"""This package reads and writes what users store: scenes, meshes, drills, shots, recordings and settings."""
