"""This package holds what the program needs of the computer: a cache, kernels, processes and the system."""
