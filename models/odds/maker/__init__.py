"""The maker of the odds behind the chance of winning."""
