"""Writes what is seen as a binary glTF."""
