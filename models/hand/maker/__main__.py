"""Sculpts the hand and its sleeve, and bakes their meshes and maps. It needs the `sculpt` extra."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from kluster3d.look.noise import Field
from kluster3d.look.solids import Solid, smooth_normals, unit
from kluster3d.model.geometry import MM
from models.hand.maker import knit, sleeve
from models.hand.maker.atlas import skin_planes
from models.hand.maker.flesh import hand_field, softness
from models.hand.maker.forms import Forms
from models.hand.maker.meshes import Mesh, hand_meshes, straddling, with_round_fingertips
from models.hand.maker.sites import Sites
from models.hand.maker.volume import Volume
from models.hand.maker.weights import bone_shares, strongest
from models.hand.maker.writing import write_planes, write_solid
from models.maker_options import maker_parser, output_folder

_SKIN_JPEG_QUALITIES = (93, 88, 75)  # for each level of detail


@dataclass(frozen=True)
class Quality:
    voxels_a_block: int  # along each edge of a block of the volume
    triangles: int  # in the coarsest mesh
    skin_side: int  # texels, of the skin's finest map. The sleeve's maps are in proportion


FULL = Quality(voxels_a_block=4, triangles=2050, skin_side=2048)
DRAFT = Quality(voxels_a_block=1, triangles=500, skin_side=128)


def bake_hand(folder: Path, quality: Quality) -> None:
    """Write the hand's mesh and its skin's maps, at three levels of detail."""
    volume = Volume(hand_field, softness, quality.voxels_a_block)
    coarse, medium, fine = hand_meshes(volume, quality.triangles)
    shares = bone_shares(fine)
    sites = Sites.of_vertices(fine, volume, shares)
    forms = Forms(volume)
    openness = volume.openness(fine.vertices) * sleeve.openness_beside_cuff(fine.vertices)

    lesser = with_round_fingertips(coarse, medium, volume), (medium, np.arange(len(medium.vertices)))
    for detail, (mesh, in_fine) in enumerate(lesser):
        normals = unit(smooth_normals(mesh.vertices, mesh.faces) + 2 * sites.normals[in_fine])
        solid = _solid(straddling(mesh, volume), normals, openness[in_fine], shares[in_fine])
        write_solid(folder / f"hand-{detail}.npz", solid)
    carved = replace(fine, vertices=fine.vertices + sites.normals * forms.height(sites)[:, None])
    tilt = smooth_normals(carved.vertices, fine.faces) - smooth_normals(fine.vertices, fine.faces)
    write_solid(folder / "hand-2.npz", _solid(carved, unit(sites.normals + tilt), openness, shares))

    for detail, planes in enumerate(skin_planes(fine, sites, forms, quality.skin_side)):
        write_planes(folder / f"skin-{detail}.jpg", planes, quality=_SKIN_JPEG_QUALITIES[detail])


def bake_sleeve(folder: Path, quality: Quality) -> None:
    """Write the sleeve's mesh at three levels of detail, and its two maps."""
    for detail in range(3):
        write_solid(folder / f"sleeve-{detail}.npz", sleeve.sleeve_solid(detail))
    write_planes(folder / "sleeve.jpg", knit.shade_planes(quality.skin_side // 2), quality=80)
    write_planes(folder / "stitches.jpg", knit.stitch_planes(quality.skin_side // 4), quality=85)


def _solid(mesh: Mesh, normals: Field, openness: Field, shares: Field) -> Solid:
    """Give the mesh as a skinned solid, with a vertex for each side of a seam."""
    corners = np.c_[mesh.faces.ravel(), mesh.corner_uvs.reshape(-1, 2).round(7)]
    distinct, faces = np.unique(corners, axis=0, return_inverse=True)
    of = distinct[:, 0].astype(int)
    skin = strongest(shares[of])
    return Solid(
        mesh.vertices[of] * MM, normals[of], faces.reshape(-1, 3), distinct[:, 1:], openness[of], skin
    )


def main(arguments: list[str] | None = None) -> None:
    options = maker_parser("hand", __doc__).parse_args(arguments)
    folder = output_folder(options)
    quality = DRAFT if options.draft else FULL
    bake_hand(folder, quality)
    bake_sleeve(folder, quality)


if __name__ == "__main__":
    main()
