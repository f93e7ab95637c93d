"""This is the Python API. Programs reach it through `kluster3d`, whose `__all__` says what is public."""
