"""The physics' tolerances, with what breaks if they change. SI units."""

from dataclasses import dataclass

from kluster3d.model.geometry import MM

# These are tuned for stones within these bounds, as the game's own are. One of another size takes its load
# near contact from current loops. A thinner, smaller or stronger one takes finer steps.
USUAL_THICKNESS = 7 * MM
USUAL_RADII = (8.5 * MM, 15 * MM)
USUAL_REMANENCE_T = 0.4
USUAL_FULLNESS = (
    0.95  # a fuller one has a sharp rim, and takes current loops too; dipoles pull twice too hard
)

# Magnets
CORE = 3.9 * MM  # nearer dipoles soften, or overlaps explode; from 4.5 mm stacked stones lose their hold
CORE_SHARE = 0.24  # of the two radii together, if that is less, or small stones would soften before they met
# Each cloud gives way to the next coarser over a range of centre distances, in sums of the two radii.
BLEND_FROM = (1.25, 1.85, 6.0)
BLEND_TO = (1.40, 2.05, 6.6)

# Contact
SOLVER_ITERATIONS = 50  # fewer, and stones in a clump sink into each other
SOLVER_RESIDUAL = 1e-5  # m/s; the solver stops early below this
RESTING_RESIDUAL = 2e-6  # the same while stones settle. With the other, a loaded one creeps 0.03 mm a second
HULL_MARGIN = 0.15 * MM  # contacts shallower than this avoid Bullet's slow penetration search
TOUCH = 0.03 * MM  # a gap this small is a contact
KNOCK_SPEED = 0.03  # m/s lost in one step: a contact that can be heard
FALLEN_DEPTH = 0.3  # a stone this far below the table top has left the world

# Step size
STEP_TRAVEL = 0.6 * MM  # no free stone should move further in a step, or it lands deep in another
STEPS_NEAR_CONTACT = 4  # a beat's steps while stones are about to meet
SINKING = 0.3 * MM  # an overlap that calls for those steps too, or a heavy clump sinks through the light cord
MOST_STEPS = 8
LIVELY_SPEED = 0.02  # m/s; above it a recording keeps every step

# Rest
STILL_TRAVEL = 0.03 * MM  # a body that stays within this for STILL_S is at rest
STILL_S = 0.12  # several times the 30 ms in which a stone balanced on a corner starts to fall
CHATTER_TRAVEL = 0.2 * MM
CHATTER_S = 0.5  # the same for a loaded stone that the solver keeps shivering
WAKE_STRAIN = 0.8  # share of its sliding or tipping limit above which a sleeping stone is simulated
WAKE_CHANGE = 0.005  # ... if its load has also changed by this share of its weight
SLIPPERY = 0.2  # with less friction, smaller loads count: stones wake sooner, and rest is checked for longer
LONGEST_CHECK_S = 3.0
WAKE_GAP = 1.5 * MM  # sleepers join the simulation when something gets this near, plus its travel
# While rest is checked, slow stones press on the table by this share less, as if it shook a little.
# That is the margin of a table that is handed over. It must exceed what WAKE_CHANGE lets pass unseen.
SHAKING = 0.03
# A stone that holds, but twitches by this much, may be ratcheted on by the solver for seconds. It needs more.
FIRM_TRAVEL = 0.008 * MM
UNFIRM_SHAKING = 0.09
SHAKEN_TRAVEL = 1 * MM  # a stone that the field holds tilted sways this far whenever the shaking stops
RESTLESS_S = 2.0  # a table that will not rest by then is shaken harder; a collapse is over sooner
SHAKING_RISE = 0.06
MOST_SHAKING = 0.15  # a second; enough to tip a stone that rocks on the brink
LONGEST_SHAKING_S = 4.5  # of a turn's 10; with more, a table is handed over in mid-shake
SEATING_TILT = 0.002  # rad; enough to bring each side of a stone's facet lowest in turn
SEATED_LEANING = 0.3  # from this strain towards tipping, it is seated by the side that it leans on
SEATING_WAYS = (1.75, -1.75, 0.26, -0.26)  # rad from that side; evenly spread, it rocks four times as far
FOOT = 0.06 * MM  # corners this near the lowest one bear the stone

# Welding: stones that hold each other and have stopped shifting move as one body.
WELD_HOLD = 2.0  # times the heavier stone's weight
REWELD_SLACK = 0.5  # less will do on waking, or a stone that was only just welded comes loose and slides
WELD_SPEED = 0.05  # m/s at the rim, of one stone against the other
WELD_BEATS = 4  # with fewer, or from 0.08 m/s, some stones are frozen a millimetre short of their places
WELD_DEPTH = 0.1 * MM  # a weld would keep a deeper overlap for good

# Hand
HAND_RATE = 300.0  # rad/s; from about 450 it chatters
HAND_DAMPING = 0.7
HAND_FORCE = 1.0  # N
HAND_TORQUE = 0.008  # N·m
HAND_INERTIA = 4.0  # times the stone's own: the fingers, which keep the turning spring stable
HAND_ACCELERATION = 12.0  # m/s²
HAND_PRESS = 0.1 * MM  # furthest that the grip goes into the table: about one weight of force
HAND_TURN_RATE = 14.0  # rad/s
TREMOR_FROM = 0.04
TREMOR_FULL = 0.6  # magnetic load, in stone weights
TREMOR_TRAVEL = 0.45 * MM
TREMOR_TURN = 0.05  # rad
TREMOR_BRACED = 1.5 * MM  # the tremor dies away over this height above the table

# The real grip. A load is in the stone's weights, and a torque counts as a force at its rim.
FINGER_LAG_S = 0.04  # smooths a pointer's jumps into a speed that a stone can be let go with
FINGERS_ARRIVED = 0.2 * MM
FINGER_GIVE = 16 * MM
MOST_GIVE = 8 * MM  # for a load of 1; from about 25 mm it runs away in a safe spot
FINGER_TWIST = 0.4  # rad
MOST_TWIST = 0.3  # rad
TIRING_LOAD = 0.3  # a lighter one tires the hand in proportion
FRESH_S = 2.0
TIRING_S = 3.0  # a careful placement is over before the first
TIRED_TREMOR = 2.5  # times the most that a fresh hand shakes, and the table does not steady it
SLIP_LOAD = 1.5
SLIP_S = 0.05  # twice that load takes this long; a stone that jumps up is quicker

# Cord
CORD_GRIP_RATE = 300.0  # rad/s of the spring that sticks a joint to the table; unstable above 500
CORD_EDGE_GAP = 2 * MM  # it stops this far short of the edge; a hard push takes up part of that
CORD_EDGE_CARE = 10 * MM  # steps are finer this near that stop, or a fast stone drives the cord through it
CORD_STILL_TRAVEL = 0.1 * MM
PINCH_ACCELERATION = 2.5  # m/s²
PINCH_FORCE = 0.6  # N: enough to push a dozen stones
PINCH_LEAD = 8 * MM  # how far the fingers get ahead of a cord that will not follow


@dataclass(frozen=True)
class Tuning:
    """Switches for checking the shortcuts against the plain simulation."""

    sleeping: bool = True
    step_divisor: int = 1
