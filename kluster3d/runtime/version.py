"""This is the version of the program."""

VERSION = "3.0.0"
