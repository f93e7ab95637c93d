"""Stills, films and exports, made with no window."""
