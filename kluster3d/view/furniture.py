"""The table, the room around it and the pouch."""

import numpy as np
from panda3d.core import NodePath

from kluster3d.model.geometry import MM, Floats, Ints
from kluster3d.view.nodes import grid_faces, mesh_node

POUCH_HALF_SIZE = (52 * MM, 38 * MM, 8 * MM)
_ROUNDING, _THICKNESS = 5 * MM, 34 * MM


def slab_node(half_size: float) -> NodePath:
    """The top as a grid, for the light that is worked out at its vertices, and a rounded edge."""
    bend = np.linspace(0, np.pi / 2, 6)[1:]
    outward, drop = np.append(np.sin(bend), 1), np.append(_ROUNDING * (1 - np.cos(bend)), _THICKNESS)
    flat = np.zeros(21)
    inner = np.concatenate([-np.ones(6), np.linspace(-1, 1, len(flat)), np.ones(6)]) * half_size
    lean, depth = np.concatenate([-outward[::-1], flat, outward]), np.concatenate([drop[::-1], flat, drop])
    (x, y), (nx, ny) = np.meshgrid(inner, inner), np.meshgrid(lean, lean)
    sideways = np.maximum(abs(nx), abs(ny))
    nx, ny = np.array([nx, ny]) * sideways / np.maximum(np.hypot(nx, ny), 1e-9)
    vertices = np.dstack([x + nx * _ROUNDING, y + ny * _ROUNDING, -np.maximum(*np.meshgrid(depth, depth))])
    normals = np.dstack([nx, ny, np.sqrt(1 - sideways**2)])
    return mesh_node(vertices.reshape(-1, 3), normals.reshape(-1, 3), grid_faces(*x.shape))


def dome_node() -> NodePath:
    bearing, elevation = np.meshgrid(np.linspace(0, 2 * np.pi, 145), np.linspace(0.5, -np.pi / 2, 36))
    rays = np.dstack(
        [np.cos(bearing) * np.cos(elevation), np.sin(bearing) * np.cos(elevation), np.sin(elevation)]
    )
    return mesh_node(rays.reshape(-1, 3), rays.reshape(-1, 3), grid_faces(*bearing.shape))


def pouch_node(fine: bool) -> NodePath:
    """An empty drawstring bag, lying on its side with its gathered mouth towards +x."""
    along, around = np.meshgrid(
        np.linspace(-1, 1.12, 56 if fine else 24),
        np.linspace(0, 2 * np.pi, 81 if fine else 45),
        indexing="ij",
    )
    length, width, height = POUCH_HALF_SIZE
    gathered = np.exp(-(((along - 0.58) / np.where(along < 0.58, 0.50, 0.42)) ** 2))
    body = np.clip((along + 1) / 0.10, 0, 1) ** 0.4
    pleats = np.sin(around * 11 + 1.8 * np.sin(around * 3) + along) * np.clip(along + 0.35, 0, 1) ** 1.5
    crumple = np.sin(along * 7 + 2.6 * np.sin(around * 2)) * np.sin(around * 3 + along * 3)
    girth = 1 + 0.2 * pleats * np.clip(abs(along - 0.58) * 7, 0.15, 1)
    y = np.cos(around) * width * (1 - 0.70 * gathered) * (0.9 + 0.1 * body) * (1 + 0.3 * (girth - 1))
    puff = body * (1 + 0.13 * crumple) * (1 - 0.2 * gathered) * girth * np.clip((1.12 - along) / 0.05, 0, 1)
    z = height * (0.45 + np.sin(around) * puff * np.where(np.sin(around) > 0, 1.1, 0.42))
    vertices = np.dstack([(along + 0.025 * pleats * along) * length, y + 3 * MM * np.sin(along * 2), z])
    faces = grid_faces(*along.shape)
    return mesh_node(vertices.reshape(-1, 3), _smooth_normals(vertices.reshape(-1, 3), faces), faces)


def _smooth_normals(vertices: Floats, faces: Ints) -> Floats:
    a, b, c = vertices[faces.T]
    normals = np.zeros_like(vertices)
    np.add.at(normals, faces, np.cross(b - a, c - a)[:, None])
    return np.asarray(normals / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-18))
