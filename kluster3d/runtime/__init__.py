"""What the program needs of the computer: the cache, compiled kernels, child processes and the system."""
