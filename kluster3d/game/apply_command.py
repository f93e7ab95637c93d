"""What a command does to the hand and the cord, and when it is forbidden."""

from collections.abc import Container

from kluster3d.model.commands import CARRY_HEIGHT, Aim, Command, Pinch, Pull, Release, Take, Unpinch, Withdraw
from kluster3d.model.errors import IllegalMoveError
from kluster3d.model.geometry import MM, vec2
from kluster3d.model.stance import Grip
from kluster3d.physics.world import World
from kluster3d.rules.placing import may_let_go_at


def apply_command(command: Command, world: World, available: Container[int], grip: Grip) -> None:
    hand = world.hand
    cord = world.cord
    match command:
        case Take(stone, pose) if not hand and pose.position[2] >= CARRY_HEIGHT - MM:
            if stone not in available:
                raise IllegalMoveError(f"stone {stone} is not in the mover's hand")
            world.take(stone, pose, grip)
        case Aim(pose, speed) if hand:
            hand.aim(pose, speed)
        case Release() if hand:
            if not may_let_go_at(vec2(hand.fingers), cord.points, world.table):
                raise IllegalMoveError("a stone may only be let go with its centre inside the loop")
            world.release()
        case Withdraw() if hand and hand.pose.position[2] >= CARRY_HEIGHT - MM:
            world.remove([hand.stone])
        case Pinch(at) if len(cord.points) and not cord.pinch:
            world.pinch_cord(at)
        case Pull(to, speed) if cord.pinch:
            world.pull_cord(to, speed)
        case Unpinch() if cord.pinch:
            cord.let_go()
        case _:
            raise IllegalMoveError(f"cannot {command.do} now")
