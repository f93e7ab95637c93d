"""The physics' tolerances, each with what breaks if it changes. They are in SI units."""

from dataclasses import dataclass

from kluster3d.model.geometry import MM

# The physics is tuned for stones within these bounds, as the game's own are. One of another size takes its
# load near contact from current loops. A thinner, smaller or stronger one takes finer steps.
USUAL_THICKNESS = 7 * MM
USUAL_RADII = (8.5 * MM, 15 * MM)
USUAL_REMANENCE_T = 0.4
# A fuller stone has a sharp rim. It takes current loops too, since dipoles would pull twice too hard.
USUAL_FULLNESS = 0.95

# Magnets

# Dipoles that are nearer than this soften, or overlaps would explode. From 4.5 mm, stacked stones let go.
CORE = 3.9 * MM
# The core is at most this share of the two radii together, or small stones would soften before they met.
CORE_SHARE = 0.24
# Each cloud gives way to the next coarser over a range of centre distances, in sums of the two radii.
BLEND_FROM = (1.25, 1.85, 6.0)
BLEND_TO = (1.40, 2.05, 6.6)

# Contact

SOLVER_ITERATIONS = 50  # With fewer, the stones in a clump sink into each other.
SOLVER_RESIDUAL = 1e-5  # The solver stops early below this speed.
RESTING_RESIDUAL = 2e-6  # This one serves while stones settle, or a loaded one creeps 0.03 mm a second.
HULL_MARGIN = 0.15 * MM  # Contacts that are shallower than this avoid Bullet's slow search for the depth.
TOUCH = 0.03 * MM  # A gap this small is a contact.
KNOCK_SPEED = 0.03  # Stones that meet this fast are heard, and rebound.
# A loose stone is heard on the table or the cord from this speed. Most of the skips that the solver gives to
# a sliding stone are slower.
TAP_SPEED = 0.05
LANDED = 0.15 * MM  # A held stone is heard to land when it comes this near the table.
LIFTED = 1 * MM  # It must rise this far before it can land again, or a tremor would drum on the table.
FALLEN_DEPTH = 0.3  # A stone this far below the table top has left the world.

# Step size

STEP_TRAVEL = 0.6 * MM  # No free stone should move further in a step, or it lands deep in another.
STEPS_NEAR_CONTACT = 4  # A beat has this many steps while stones are about to meet.
SINKING = 0.3 * MM  # This overlap calls for those steps too, or a heavy clump sinks through the light cord.
MOST_STEPS = 8
LIVELY_SPEED = 0.02  # Above this speed, a recording keeps every step.

# Rest

# A body that stays within this travel for this time is at rest. A stone that is balanced on a corner starts
# to fall in 30 ms.
STILL_TRAVEL = 0.03 * MM
STILL_S = 0.12
# These two do the same for a loaded stone that the solver keeps shivering.
CHATTER_TRAVEL = 0.2 * MM
CHATTER_S = 0.5
# A sleeping stone is simulated above this share of its sliding or tipping limit, if its load has also
# changed by this share of its weight.
WAKE_STRAIN = 0.8
WAKE_CHANGE = 0.005
SLIPPERY = 0.2  # With less friction, smaller loads count: stones wake sooner, and rest is checked for longer.
LONGEST_CHECK_S = 3.0
WAKE_GAP = 1.5 * MM  # A sleeper joins the simulation when something comes this near, plus its travel.
CORD_WAKE_GAP = 0.4 * MM  # The same for the cord, which costs as much as twenty stones.
STIRRED_TRAVEL = (
    0.1 * MM
)  # A stone that stands by itself may shift so far before it wakes the cord beside it.
FOOT = 0.06 * MM  # Corners this near the lowest one bear the stone.

# While rest is checked, slow stones press on the table by this share less, as if it shook a little.
# That is the margin of a table that is handed over. It must exceed what WAKE_CHANGE lets pass unseen.
SHAKING = 0.03
# A stone that holds, but twitches by this much, may be ratcheted on by the solver for seconds.
# It gets the greater margin. At 0.008 mm, one crept into a snap within 10 s. Waking alone gives 0.002 mm.
FIRM_TRAVEL = 0.005 * MM
UNFIRM_SHAKING = 0.09
SHAKEN_TRAVEL = 1 * MM  # A stone that the field holds tilted sways this far whenever the shaking stops.
RESTLESS_S = 2.0  # A table that does not rest by then is shaken harder. A collapse is over sooner.
SHAKING_RISE = 0.06  # The shaking then grows by this much in each second.
MOST_SHAKING = 0.15  # This is enough to tip a stone that rocks on the brink.
# The last round is in peace, for this long. Bullet can still change a stone's four contacts after 0.2 s.
PEACE_S = 0.3
CALMING = 5.0  # A stone that is calmed gets so many times its own damping on top, and then hardly sways.
SWAYING_S = 1.0  # Before the first round, a stone that leans sways freely for this long.
LONGEST_SHAKING_S = 4.5  # With more of a turn's 10 s, a table is handed over in mid-shake.

# A stone that wakes is tilted by this many radians, which brings each side of its facet lowest in turn.
SEATING_TILT = 0.002
SEATED_LEANING = 0.3  # From this strain towards tipping, it is seated by the side that it leans on.
# It is then tilted these ways, in radians from that side. With even ways, it rocks four times as far.
SEATING_WAYS = (1.75, -1.75, 0.26, -0.26)

# Welding makes one body of stones that hold each other and have stopped shifting.

WELD_HOLD = 2.0  # They must pull together with this many times the heavier stone's weight.
REWELD_SLACK = 0.5  # This much less will do on waking, or a stone that was only just welded comes loose.
# One stone's rim must move more slowly than this against the other, for this many beats. With fewer beats,
# or from 0.08 m/s, some stones are frozen a millimetre short of their places.
WELD_SPEED = 0.05
WELD_BEATS = 4
WELD_DEPTH = 0.1 * MM  # A weld would keep a deeper overlap for good.

# The hand

HAND_RATE = 300.0  # The spring has this many radians a second. From about 450 it chatters.
HAND_DAMPING = 0.7
HAND_FORCE = 1.0
HAND_TORQUE = 0.008
HAND_INERTIA = 4.0  # The fingers multiply the stone's inertia by this, which keeps the turning spring stable.
HAND_ACCELERATION = 12.0
HAND_PRESS = 0.1 * MM  # The grip goes this far into the table at most, which is about one weight of force.
HAND_TURN_RATE = 14.0
# The tremor begins at the first of these magnetic loads, in the stone's weights, and is full at the second.
TREMOR_FROM = 0.04
TREMOR_FULL = 0.6
TREMOR_TRAVEL = 0.45 * MM
TREMOR_TURN = 0.05
TREMOR_BRACED = 1.5 * MM  # The tremor dies away over this height above the table.

# The real grip. A load is in the stone's weights, and a torque counts as a force at its rim.

FINGER_LAG_S = 0.04  # This smooths a pointer's jumps into a speed that a stone can be let go with.
FINGERS_ARRIVED = 0.2 * MM
FINGER_GIVE = 16 * MM  # They give this far for a load of 1. From about 25 mm, they run away in a safe spot.
MOST_GIVE = 8 * MM
FINGER_TWIST = 0.4  # They twist by this many radians for a load of 1.
MOST_TWIST = 0.3
TIRING_LOAD = 0.3  # A lighter load tires the hand in proportion.
FRESH_S = 2.0  # A careful placement is over before this.
TIRING_S = 3.0
TIRED_TREMOR = 2.5  # This multiplies the most that a fresh hand shakes, and the table does not steady it.
SLIP_LOAD = 1.5
SLIP_S = 0.05  # Twice that load takes this long to slip. A stone that jumps up is quicker.

# The cord

CORD_GRIP_RATE = 300.0  # A spring of this rate sticks a joint to the table. It is unstable above 500 rad/s.
CORD_EDGE_GAP = 2 * MM  # The cord stops this far short of the edge. A hard push takes up part of that.
CORD_EDGE_CARE = 10 * MM  # Steps are finer this near that stop, or a fast stone drives the cord through it.
CORD_STILL_TRAVEL = 0.1 * MM
PINCH_ACCELERATION = 2.5
PINCH_FORCE = 0.6  # This is enough to push a dozen stones.
PINCH_LEAD = 8 * MM  # The fingers get this far ahead of a cord that will not follow.


@dataclass(frozen=True)
class Tuning:
    """These switches serve to check the shortcuts against the plain simulation."""

    sleeping: bool = True
    step_divisor: int = 1
