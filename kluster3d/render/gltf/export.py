"""Writes a .glb: metres, +Y up, PBR materials, the camera, and the motion as one animation."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import atan
from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from kluster3d.files.meshes.writing import Z_UP_TO_Y_UP
from kluster3d.look.colours import linear
from kluster3d.look.description import Arrangement, Scenery, posed_hand
from kluster3d.look.details import Details
from kluster3d.look.hands.look import HandLook
from kluster3d.look.hands.skinned import hand_parts
from kluster3d.look.materials import Material
from kluster3d.look.optics import Optics
from kluster3d.look.room import LEAST_BLUR, dome_radiance
from kluster3d.look.solids import Part, Solid
from kluster3d.look.stones import stone_solid
from kluster3d.model.geometry import Floats, Vec3, axes_of, vec3
from kluster3d.model.table import CORD_RADIUS
from kluster3d.render.gltf.builder import Gltf
from kluster3d.render.gltf.materials import PartWriter
from kluster3d.render.renderer import Assignment, Moment, Progress, Shelf
from kluster3d.render.tone_curve import GAIN

_MIRROR = np.diag([-1.0, 1, 1, 1])


class GltfWriter:
    """Follows the `Renderer` protocol. Its product is the bytes of a .glb file."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment

    def render(self, moment: Moment, progress: Progress, shelf: Shelf | None = None) -> Callable[[], bytes]:
        assignment = self._assignment
        times = np.array(assignment.key_times)
        arrangements: list[Arrangement] = []
        cameras = []
        for share in (times / times[-1]).tolist():
            arrangement, optics = moment(share)
            cameras.append(optics)
            if not (assignment.frozen and arrangements):
                arrangements.append(arrangement)
            progress(share)
        return lambda: _glb(assignment, arrangements, cameras, times)

    def close(self) -> None:
        """Do nothing, since it holds no buffers."""


def _glb(
    assignment: Assignment, arrangements: Sequence[Arrangement], cameras: Sequence[Optics], times: Floats
) -> bytes:
    """Return the file. There is a camera for each time, and either one arrangement or one for each."""
    scenery = assignment.scenery
    export = _Export(scenery, arrangements, times)
    details = Details(cameras[0], 1, 1)
    roots = [*export.stones(), export.camera(cameras), *export.cord(details), *export.hands(details)]
    fixed = {
        "pouch": replace(scenery, paperware=()).props(details),
        **{thing.name: thing.parts for thing in scenery.paperware},
        "table": scenery.table(1),
        "aids": list(arrangements[0].aids),
    }
    if backdrop := assignment.finish.backdrop:
        fixed["backdrop"] = [_floor(vec3(linear(np.array(backdrop) / 255)), scenery.half_size)]
    roots += [export.node(name, parts) for name, parts in fixed.items() if parts]
    if assignment.with_room:
        light = dome_radiance(scenery.room.name, scenery.half_size, LEAST_BLUR) * GAIN
        mesh = export.parts.glowing_mesh("room", scenery.room.dome(), light / (1 + light**3) ** (1 / 3))
        roots.append(export.gltf.add("nodes", name="room", mesh=mesh))
    return export.gltf.packed(roots)


class _Export:
    def __init__(self, scenery: Scenery, arrangements: Sequence[Arrangement], times: Floats) -> None:
        self._scenery = scenery
        self._arrangements = arrangements
        self._times = times
        self.gltf = Gltf()
        self.parts = PartWriter(self.gltf)

    def node(self, name: str, parts: list[Part]) -> int:
        return self.gltf.add("nodes", name=name, mesh=self.parts.mesh(name, parts))

    def stones(self) -> list[int]:
        tables = [arrangement.stones for arrangement in self._arrangements]
        nodes = []
        for stone in sorted({stone for styles in tables for stone in styles}):
            mesh = self._scenery.mesh_of(stone)
            part, *stickers = self._scenery.stone(stone, 1)
            if not self._scenery.seamless:  # or it is for a web page, where its size matters more
                part = replace(part, solid=stone_solid(mesh, stone, 2))
            poses = [style.pose for style in _carried_on([styles.get(stone) for styles in tables])]
            frames = np.array([[*axes_of(pose.orientation), pose.position] for pose in poses])
            present = [stone in styles for styles in tables]
            nodes.append(
                self._moving(
                    frames, present, name=part.name, mesh=self.parts.mesh(part.name, [part, *stickers])
                )
            )
        return nodes

    def cord(self, details: Details) -> list[int]:
        """Add the cord, skinned to a bone at each of its joints."""
        cords = np.array([arrangement.cord for arrangement in self._arrangements])
        if not cords.size:
            return []
        joints = cords[0]
        cords = cords[..., :2]
        ways = (np.roll(cords, -1, axis=1) - np.roll(cords, 1, axis=1)) @ (1, 1j)
        turns = np.exp(1j * np.angle(ways / ways[0]))
        bones = np.zeros((*turns.shape, 4, 3))
        bones[..., :2, :2] = np.stack([turns, 1j * turns], axis=2)[..., None].view(float)
        bones[..., 2, 2] = 1
        bones[..., 3, :2] = cords
        bones[..., 3, 2] = CORD_RADIUS
        return self._skinned(
            "cord", self._scenery.cord(joints, details), bones, bones[0, :, 3], [True] * len(cords)
        )

    def hands(self, details: Details) -> list[int]:
        if len(self._arrangements) == 1:
            hands = self._arrangements[0].hands
            return [self.node(f"hand-{k}", posed_hand(hand, details)) for k, hand in enumerate(hands)]
        tables = [{hand.look: hand for hand in arrangement.hands} for arrangement in self._arrangements]
        looks: dict[HandLook, None] = {look: None for hands in tables for look in hands}
        nodes = []
        for index, look in enumerate(looks):
            bones = np.array([hand.bones for hand in _carried_on([hands.get(look) for hands in tables])])
            parts = hand_parts(look, 1)
            if np.linalg.det(bones[0, 0]) < 0:  # a joint that mirrors would turn the mesh inside out
                mirrors = np.tile(_MIRROR, (bones.shape[1], 1, 1))
                bones = _MIRROR @ bones
                parts = [replace(p, solid=replace(p.solid.posed(mirrors), skin=p.solid.skin)) for p in parts]
            present = [look in hands for hands in tables]
            nodes += self._skinned(
                f"hand-{index}", parts, bones[..., :3], np.zeros((bones.shape[1], 3)), present
            )
        return nodes

    def camera(self, path: Sequence[Optics]) -> int:
        width, height = path[0].size
        lens = {
            "yfov": 2 * atan(height / 2 / path[0].focal_length),
            "aspectRatio": width / height,
            "znear": 0.01,
            "zfar": 100,  # the standard lets it be left out, but some viewers do not
        }
        frames = np.array([[*optics.axes, optics.eye] for optics in path])
        camera = self.gltf.add("cameras", type="perspective", perspective=lens)
        return self._moving(frames, [True] * len(path), name="camera", camera=camera)

    def _skinned(
        self, name: str, parts: list[Part], bones: Floats, rest: Floats, present: list[bool]
    ) -> list[int]:
        """Add a skinned mesh and its joints.

        `bones` are frames by time and bone, and `rest` is where each stands, unturned, in the mesh.
        """
        joints = [
            self._moving(frames, present, name=f"joint-{k:03}" if name == "cord" else f"{name}-bone-{k:02}")
            for k, frames in enumerate(bones.swapaxes(0, 1))
        ]
        unbinding = np.tile(np.eye(4), (len(joints), 1, 1))
        unbinding[:, 3, :3] = -rest @ Z_UP_TO_Y_UP
        skin = self.gltf.add("skins", joints=joints, inverseBindMatrices=self.gltf.accessor(unbinding))
        return [
            self.gltf.add("nodes", name=name, mesh=self.parts.mesh(name, parts, skinned=True), skin=skin),
            self.gltf.add("nodes", name=f"{name}'s joints", children=joints),
        ]

    def _moving(self, frames: Floats, present: list[bool], **node: Any) -> int:
        """Add a node that follows frames whose rows are x, y, z and origin. While absent, its scale is 0."""
        turns = Rotation.from_matrix(Z_UP_TO_Y_UP.T @ frames[:, :3].swapaxes(1, 2) @ Z_UP_TO_Y_UP).as_quat()
        turns[1:] *= np.where((turns[1:] * turns[:-1]).sum(axis=1) < 0, -1, 1).cumprod()[:, None]
        motion = {
            "translation": frames[:, 3] @ Z_UP_TO_Y_UP,
            "rotation": turns,
            "scale": np.outer(present, np.ones(3)),
        }
        index = self.gltf.add(
            "nodes", **node, **{path: values[0].tolist() for path, values in motion.items()}
        )
        for path, values in motion.items():
            self.gltf.animate(index, path, self._times, values, "STEP" if path == "scale" else "LINEAR")
        return index


def _floor(colour: Vec3, radius: float) -> Part:
    turns = np.arange(64) * np.pi / 32
    rim = np.column_stack([np.cos(turns), np.sin(turns), 0 * turns]) * radius
    fan = np.array([(0, k, k + 1) for k in range(1, len(rim) - 1)])
    solid = Solid(rim, np.tile((0.0, 0, 1), (len(rim), 1)), fan, rim[:, :2])
    return Part("backdrop", solid, Material("backdrop", "cloth", colour, 1.0))


def _carried_on(values: list[Any]) -> list[Any]:
    """Replace each None by the last value before it, or else the first after."""
    latest = next(filter(None, values))
    return [latest := value or latest for value in values]
