"""Reads a real table from a photograph: first its scale and perspective, and then what lies on it."""
