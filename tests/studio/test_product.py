"""The product is whole and true in every job that shows it."""

import random
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import shapely
import trimesh
from made_up import png
from PIL import Image, ImageColor
from planning import kit_of, plan_of
from tables import slow

from kluster3d.look.hands.skeleton import capsules
from kluster3d.model.geometry import MM

SIDES = {"front": "#F26A1B", "back": "#00A000", "left": "#A000A0", "right": "#0050F0", "top": "#F0E000"}
SIZES = [(1000, 1000), (1600, 900), (900, 1600)]


def random_plan(framing, number, **values):
    rng = random.Random(number)
    size_mm = [rng.randint(60, 260), rng.randint(20, 90), rng.randint(60, 240)]
    kit = kit_of(box={"size_mm": size_mm}, cord_mm=rng.randint(600, 1400))
    output = {"size": SIZES[number % len(SIZES)]}
    return plan_of("a.png", kit=kit, framing=framing, output=output, **values)


def things_of(subject):
    """The points of each stone, and of each other thing but the cord."""
    poses = subject.shown.stones if subject.shown else subject.poses
    stones = [pose.carry(subject.stones[stone].shape.hull) for stone, pose in poses.items()]
    others = [thing.corners for thing in subject.paperware] + [np.vstack(subject.pouch.hulls)]
    return stones, others


def ground_under(points):
    return shapely.MultiPoint(points[:, :2]).convex_hull


def assert_nothing_is_cut_off_or_pierced(plan):
    stones, others = things_of(plan.opening)
    cord = shapely.LinearRing(plan.opening.snapshot.cord).buffer(2 * MM)
    grounds = [*map(ground_under, others), cord, shapely.union_all(list(map(ground_under, stones)))]
    assert not any(one.intersects(other) for one, other in combinations(grounds, 2))
    seen = plan.optics(0).pixels(np.vstack([*stones, *others])) / plan.page.picture_size
    assert seen.min() > 0 and seen.max() < 1
    for hand in plan.opening.arrangement.hands:
        ends, radii = capsules(hand.bones)
        arm = shapely.union_all(shapely.buffer(shapely.linestrings(ends[..., :2]), radii))
        assert not any(arm.intersects(ground_under(thing.corners)) for thing in plan.opening.paperware)


@pytest.mark.parametrize("seed", [*range(3), *map(slow, range(3, 30))])
@pytest.mark.parametrize("framing", ["pack", "contents"])
def test_all_24_stones_rest_on_the_ground_beside_a_box_of_any_size(framing, seed):
    plan = random_plan(framing, seed)
    stones, _ = things_of(plan.opening)
    lowest = np.array([points[:, 2].min() for points in stones])
    assert (len(stones), [thing.name for thing in plan.opening.paperware]) == (24, ["box", "booklet"])
    # Those of the clump hang on each other.
    assert lowest.min() > -0.2 * MM and (lowest < 0.2 * MM).sum() >= 16 and lowest.max() < 4 * MM
    assert_nothing_is_cut_off_or_pierced(plan)


def test_a_posed_hand_goes_round_the_box():
    plan = plan_of("a.png", framing="pack", staging={"hands": True})
    assert plan.opening.arrangement.hands
    assert_nothing_is_cut_off_or_pierced(plan)


def test_each_seed_gives_a_lifestyle_shot_another_composition_with_the_box_and_the_pouch_whole():
    plans = [random_plan("lifestyle", seed, seed=seed) for seed in range(3)]
    for plan in plans:
        assert_nothing_is_cut_off_or_pierced(plan)
    assert len({(plan.shot.hand, plan.shot.camera[0].pitch_deg) for plan in plans}) == 3


def write_brand():
    sizes = {"front": (110, 150), "back": (110, 150), "left": (45, 150), "right": (45, 150), "top": (110, 45)}
    for side, colour in SIDES.items():
        Path(f"{side}.png").write_bytes(png(sizes[side], colour=colour))
    keys = "".join(f"{side} = '{side}.png'\n" for side in SIDES)
    Path("brand.toml").write_text(f"format = 2\n[box]\nsize_mm = [110, 45, 150]\n{keys}")


def test_a_web_shops_model_has_the_whole_pack_and_a_box_of_the_clients_size_and_artwork(run):
    write_brand()
    assert run("render --brand brand.toml --transparent -o a.glb")[::2] == (0, "")
    scene = trimesh.load_scene("a.glb")
    meshes = {mesh.visual.material.name: mesh for mesh in scene.geometry.values()}
    assert sum(name.startswith("stone-") for name in scene.graph.nodes) == 24
    assert {"linen", "booklet cover"} <= meshes.keys()
    walls = trimesh.util.concatenate(
        [trimesh.Trimesh(meshes[f"box {side}"].vertices, meshes[f"box {side}"].faces) for side in SIDES]
    )
    assert sorted(walls.bounding_box_oriented.primitive.extents / MM) == pytest.approx([45, 110, 150], abs=2)
    outwards = {
        side: meshes[f"box {side}"].vertices.mean(axis=0) - walls.bounds.mean(axis=0) for side in SIDES
    }
    assert outwards["front"][2] > 0 > outwards["back"][2] and outwards["right"][0] > 0 > outwards["left"][0]
    for side, colour in SIDES.items():
        texture = meshes[f"box {side}"].visual.material.baseColorTexture.convert("RGB")
        assert texture.getpixel((40, 40)) == pytest.approx(ImageColor.getrgb(colour), abs=16)


@pytest.mark.parametrize("flags", ["", "--path-trace"])
def test_a_backdrop_never_changes_the_products_colours(run, flags):
    write_brand()
    line = "render --brand brand.toml --size 96x96 --samples 4"
    for backdrop in ("white", "purple"):
        run(f"{line} --backdrop {backdrop} {flags} -o {backdrop}.png")
    run(f"{line} --transparent --no-shadow -o cut.png")
    white, purple, cut = (np.asarray(Image.open(f"{name}.png"), int) for name in ("white", "purple", "cut"))
    solid = np.all([np.roll(cut[..., 3] == 255, shift, (0, 1)) for shift in np.ndindex(3, 3)], axis=0)
    solid = np.roll(solid, (-1, -1), (0, 1))
    assert solid.sum() > 1500 and np.percentile(abs(white - purple)[solid], 99) <= 2
    assert purple[30, 62] == pytest.approx(ImageColor.getrgb(SIDES["front"]), abs=30)


def test_artwork_of_another_shape_is_never_stretched_and_gets_a_warning(run):
    write_brand()
    Path("top.png").write_bytes(png((50, 50)))
    assert (
        "box.top has another shape" in run("render --brand brand.toml --size 32x32 --samples 1 -o a.png")[2]
    )


def test_the_contents_give_true_measures_and_no_label_lies_on_a_thing_or_on_another():
    kit = kit_of(box={"size_mm": [180, 50, 130]}, cord_mm=1200)
    plan = plan_of("a.png", kit=kit, framing="contents", output={"size": [1000, 1000]})
    labels = plan.page.values["wording"]["labels"]
    stones, others = things_of(plan.opening)
    lengths_mm = [2 * shapely.minimum_bounding_radius(ground_under(stone)) / MM for stone in stones]
    least, most = (int(word) for word in labels[3]["measure"].split() if word.isdigit())
    assert (least, most) == pytest.approx((min(lengths_mm), max(lengths_mm)), abs=1)
    assert {"180 mm", "50 mm", "130 mm", "1200 mm"} <= {label["measure"] for label in labels}
    sizes = [finding["label"] for finding in plan.page.findings if "label" in finding]
    boxes = [
        shapely.box(*(label["middle"] - half), *(label["middle"] + half))
        for label, half in zip(labels, np.array(sizes) / 2, strict=True)
    ]
    corner = plan.page.views[0][:2]
    things = [
        shapely.MultiPoint(plan.optics(0).pixels(points) + corner).convex_hull for points in stones + others
    ]
    assert not any(box.intersects(other) for box in boxes for other in (*things, *boxes) if other is not box)
