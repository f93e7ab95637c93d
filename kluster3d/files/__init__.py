"""What users store: scenes, recordings, reports and meshes."""
