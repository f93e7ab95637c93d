"""The parts of playing at the table, and of watching it."""
