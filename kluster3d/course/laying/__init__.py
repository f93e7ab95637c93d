"""Lays out positions for drills and puzzles, of which all that their words claim is true."""
