"""What users store: scenes, meshes, drills, shots, recordings and settings."""
