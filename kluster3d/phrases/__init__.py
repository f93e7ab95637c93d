"""Sentences and names that both the window and the studio use, in the current language."""
