"""This package holds a game as plain data: how it was set up, and its turns. Nothing here simulates."""
