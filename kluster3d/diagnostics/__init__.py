"""This package measures and checks the program itself, for `bench` and `doctor`."""
