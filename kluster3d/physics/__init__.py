"""The simulated table: magnets, rigid bodies, cord and hand. It knows no rules."""
