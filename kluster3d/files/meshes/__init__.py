"""This package reads and writes stones as mesh files. It converts units and axes, which trimesh does not."""
