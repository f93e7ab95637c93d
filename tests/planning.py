"""Makes the studio's plans as the command does, but draws nothing."""

from pathlib import Path

from kluster3d.files.brands import BrandKit
from kluster3d.formats.brand import Brand
from kluster3d.formats.shot import Shot
from kluster3d.studio.jobs.choosing import plan_for
from kluster3d.studio.plan import Brief
from kluster3d.studio.request import PLAIN, RenderRequest
from kluster3d.studio.simulated.subjects import SIMULATOR, built_in_record
from kluster3d.studio.subject import still_life

STILL_LIFE = still_life()  # One record for all, so that the pack's clump is snapped only once.


def kit_of(pictures=None, **values):
    return BrandKit(Brand.model_validate(values), Path("brand.toml"), pictures=pictures or {})


def plan_of(out, record=None, kit=PLAIN, **values):
    shot = Shot.model_validate(values)
    if not record:
        record = STILL_LIFE if shot.framing in ("pack", "contents") else built_in_record(shot)
    return plan_for(Brief(RenderRequest(Path(out), shot, kit), record, simulator=SIMULATOR))
