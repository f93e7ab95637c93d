"""What the stones and the cord are made of. SI units.

Each surface's friction, on stones and cord alike, is in model/table.py.
The stones' density is in stones/shape.py.
"""

GRAVITY = 9.81

# Stones
STONE_FRICTION = 0.5  # Bullet multiplies the two bodies' values, which gives 0.25 between stones (assumed).
REBOUND = 0.8  # Two stones part at this share of the speed at which they met (assumed).
# Bullet multiplies these two, which gives a stone 0.16 on the table (assumed).
STONE_RESTITUTION = 0.4
TABLE_RESTITUTION = 0.4
# Spin dies away at this rate a second (assumed), or a stone stuck to the held one swings for ten seconds.
ROCKING_DAMPING = 14.0
ROCKING_SPIN = 3.0  # Above this many radians a second that damping grows no more, so a snap hardly feels it.

# Cord
CORD_FRICTION = 0.6  # 0.3 against a stone (assumed)
CORD_DENSITY = 0.010  # kg/m (assumed)
CORD_STIFFNESS = 2.5e-6  # N·m², until the strands slip
CORD_SLIP_CURVATURE = 9.0  # 1/m of elastic bend at which they slip, so that the cord keeps a shape
CORD_SPRINGBACK = 0.7e-6  # N·m² that never slips, and rounds off kinks
CORD_BEND_DAMPING = 0.6e-8  # N·m²·s
