"""The rules of Kluster as pure functions."""
