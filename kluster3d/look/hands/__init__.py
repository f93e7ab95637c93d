"""A hand, its arm and its sleeve: the skeleton, the looks, and the skinned meshes."""
