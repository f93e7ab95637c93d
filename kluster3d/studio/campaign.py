"""A campaign: one brand's picture in several sizes and languages. Each size is photographed only once."""

from dataclasses import dataclass, replace
from pathlib import Path

from kluster3d.files.brands import BrandKit
from kluster3d.formats.brand import Wording
from kluster3d.formats.campaign import Campaign
from kluster3d.formats.shot import Output, Shot
from kluster3d.render.renderer import Progress
from kluster3d.studio.jobs.choosing import plan_for
from kluster3d.studio.output.images import save_page
from kluster3d.studio.plan import Brief, RenderPlan
from kluster3d.studio.rendering import still
from kluster3d.studio.request import RenderRequest
from kluster3d.studio.simulated.subjects import SIMULATOR, built_in_record
from kluster3d.studio.words.layouts import WORDS, layout_for, translated
from kluster3d.studio.words.page import Page


@dataclass(frozen=True, eq=False)
class Edition:
    """One size of a campaign."""

    plan: RenderPlan
    pages: dict[Path, Page]  # one for each language


def editions_of(campaign: Campaign, kit: BrandKit, folder: Path, samples: int | None) -> list[Edition]:
    own = kit.brand.model_dump(include={"language", *WORDS})
    translations = [language.model_dump(exclude_unset=True) for language in campaign.languages]
    wordings = [Wording.model_validate(own | changes) for changes in translations or [{}]]
    # The pages have room for every part that any language has.
    every_part = {part: text for wording in wordings for part in WORDS if (text := getattr(wording, part))}
    shot = Shot(framing=campaign.shot, seed=campaign.seed)
    record = built_in_record(shot)
    editions = []
    for width, height in campaign.sizes:
        name = f"{width}x{height}.{campaign.file_type}"
        sized = shot.with_values(output=Output(size=(width, height), samples=samples))
        request = RenderRequest(folder / name, sized, kit, wording=Wording(**every_part))
        request = replace(request, shot=sized.with_values(layout=layout_for(request)))
        plan = plan_for(Brief(request, record, True, SIMULATOR))
        paths = [folder / f"{wording.language or 'en'}-{name}" for wording in wordings]
        pages = [translated(plan.page, wording) for wording in wordings]
        editions.append(Edition(plan, dict(zip(paths, pages, strict=True))))
    return editions


def render_edition(edition: Edition, progress: Progress) -> None:
    photograph = still(edition.plan, progress, is_resumable=False)
    for path, page in edition.pages.items():
        save_page(page, [photograph], path, in_series=True)
