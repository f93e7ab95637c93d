"""The one description of what is seen: meshes, materials, room, hands and camera. It draws nothing."""
