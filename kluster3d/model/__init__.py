"""The frozen values that all packages share. SI units, unless a name gives another."""
