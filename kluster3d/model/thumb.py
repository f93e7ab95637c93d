"""The distances of the rules of thumb, for the usual stones. They grow with the stones' reach."""

from kluster3d.model.geometry import MM

FINGER = 18 * MM

# A new stone's middle keeps this far from the middle of another.
KEEP_FROM_LYING = 54 * MM
KEEP_FROM_PUSHING = 46 * MM
KEEP_FROM_STANDING = 58 * MM
FEELING_HEIGHT = 72 * MM
TIPPING_HEIGHT = 58 * MM  # From here, a flat stone's field tips a standing one below it.
