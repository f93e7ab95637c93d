"""This package holds the words that the window and the studio share, in the current language."""
