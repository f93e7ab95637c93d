"""Turns contacts into samples."""
