"""What is in the box, laid out in rows, with a name and a true measure for each thing."""

from dataclasses import replace

import numpy as np

from kluster3d.look.cord.strand import distances_along
from kluster3d.model.display import shape_of
from kluster3d.model.errors import BadInputError
from kluster3d.model.geometry import MM, Floats
from kluster3d.studio.arrangements.contents import in_rows
from kluster3d.studio.jobs.job import Job
from kluster3d.studio.jobs.product import arranged_plan, on_backdrop, product_of
from kluster3d.studio.plan import Brief, RenderPlan
from kluster3d.studio.subject import Subject
from kluster3d.studio.words.labels import Dimension, Thing, labelled
from kluster3d.studio.words.layouts import page_of
from kluster3d.text import tr

_FILLS = 0.82, 0.76, 0.7, 0.62  # The camera backs away until the labels have room.
_ASIDE = 9 * MM  # from a thing to its dimension line


def _plan(brief: Brief) -> RenderPlan:
    brand = brief.request.kit.brand
    brief = on_backdrop(brief, brand.colours.background)
    wording = {"headline": tr("What is in the box"), "size": 1, "labels": [], "lines": []}
    page = page_of(brief.request, "contents", wording)
    shape = brief.shot.staging.arranged_for or shape_of(page.view_size)
    subject = in_rows(product_of(brief), shape)
    for fill in _FILLS:
        plan = arranged_plan(brief, page, subject, fill)
        if finished := labelled(page, _things(subject), plan.optics(0)):
            return replace(plan, page=finished)
    raise BadInputError("the labels cannot be read at {}x{}; give a larger size".format(*brief.request.size))


def _things(subject: Subject) -> list[Thing]:
    """Return each thing with its measures, which are taken from the very shapes that are drawn."""
    hulls = [pose.carry(subject.stones[stone].shape.hull) for stone, pose in subject.poses.items()]
    lengths_mm = [round(np.ptp(hull[:, 0]) / MM) for hull in hulls]
    sizes = tr("{least} to {most} mm long", least=min(lengths_mm), most=max(lengths_mm))
    cord = np.pad(subject.snapshot.cord, ((0, 0), (0, 1)))
    cord_mm = distances_along(np.vstack([cord, cord[0]]))[-1] / MM
    things = [
        Thing(np.vstack(hulls), tr("{count} magnetic stones", count=len(hulls)), sizes),
        Thing(cord, tr("Cord"), f"{cord_mm:.0f} mm"),
    ]
    if subject.pouch:
        cloth, string = (part.solid.vertices for part in subject.pouch.parts(0))
        length = _in_front_of(cloth)
        things.append(Thing(np.vstack([cloth, string]), tr("Pouch"), length.figure, (length,)))
    for thing in subject.paperware:
        if thing.name == "box":
            things.append(Thing(thing.corners, "", "", _of_box(thing.corners)))
        else:
            things.append(Thing(thing.corners, tr("Rule booklet"), ""))
    return things


def _in_front_of(points: Floats) -> Dimension:
    (left, front, _), (right, _, _) = points.min(axis=0), points.max(axis=0)
    return Dimension(np.array([(left, front, 0), (right, front, 0)]), np.array((0, -_ASIDE, 0)), False)


def _of_box(corners: Floats) -> tuple[Dimension, ...]:
    """The corners count as binary numbers do, by right, back and top."""
    rightwards, backwards = (corners[k] - corners[0] for k in (4, 2))
    rightwards, backwards = (way * _ASIDE / np.linalg.norm(way) for way in (rightwards, backwards))
    return (
        Dimension(corners[[0, 4]], -backwards),
        Dimension(corners[[4, 6]], rightwards),
        Dimension(corners[[0, 1]], -rightwards),
    )


_OPTIONS = frozenset({"framing", "language", "staging.props", "staging.arranged_for"})
CONTENTS = Job("--shot contents", _plan, _OPTIONS, (2000, 2000), "white-studio", ("still",))
