"""Renders a shot in a process of its own, while the players go on."""

import os
from pathlib import Path

from kluster3d.files.brands import read_brand
from kluster3d.files.disk import noting_reads
from kluster3d.files.outputs import Outputs
from kluster3d.formats.shot import Shot
from kluster3d.model.errors import KlusterError
from kluster3d.record.game_record import GameRecord
from kluster3d.runtime.child_main import Parent
from kluster3d.studio.jobs.choosing import plan_for
from kluster3d.studio.output.names import claim_files
from kluster3d.studio.plan import Brief
from kluster3d.studio.rendering import render
from kluster3d.studio.request import PLAIN, RenderRequest
from kluster3d.studio.simulated.subjects import SIMULATOR


def main(parent: Parent) -> None:
    """Sends the share that is done, and then the path or an error."""
    job: tuple[GameRecord, Shot, Path] = parent.receive()
    record, shot, path = job
    if hasattr(os, "nice"):
        os.nice(10)
    try:
        with noting_reads() as inputs:
            kit = read_brand(Path(shot.brand)) if shot.brand else PLAIN
        request = RenderRequest(path, shot, kit)
        request.check()
        plan = plan_for(Brief(request, record, simulator=SIMULATOR))
        claim_files(plan, Outputs(inputs))
        render(plan, parent.send)
        parent.send(path)
    except KlusterError as error:
        parent.send(str(error))
    parent.receive()
