"""The `campaign` command."""

from functools import partial
from pathlib import Path

from kluster3d.cli.progress import progress_bar
from kluster3d.cli.render_job import warn_of
from kluster3d.files.brands import BrandKit, read_campaign
from kluster3d.files.disk import errors_in_file, make_folder, noting_reads
from kluster3d.files.outputs import Outputs
from kluster3d.files.seals import is_sealed
from kluster3d.formats.campaign import Campaign
from kluster3d.studio.campaign import editions_of, render_edition
from kluster3d.studio.output.names import STRANGER
from kluster3d.studio.words.prints import misfits


def make_campaign(file: Path, folder: Path, samples: int | None) -> None:
    """Write every size in every language. Nothing is drawn until all of them are known to fit."""
    with noting_reads() as inputs:
        campaign, kit = read_campaign(file)
    with errors_in_file(file):
        editions = editions_of(campaign, kit, folder, samples)
    pages = {path: page for edition in editions for path, page in edition.pages.items()}
    outputs = Outputs(inputs)
    remarks = misfits(kit) + _untranslated(campaign, kit)
    for path, page in pages.items():
        outputs.claim_unnamed(path, is_sealed, STRANGER)
        with errors_in_file(path.name):
            remarks += [f"{path.name}: {remark}" for remark in page.proof()]
    warn_of(remarks)
    make_folder(folder)
    with progress_bar("Rendering") as show:

        def report(done: int, share: float) -> None:
            show((done + share) / len(editions))

        for done, edition in enumerate(editions):
            render_edition(edition, partial(report, done))
    print(f"Wrote {len(pages)} pictures to {folder}")


def _untranslated(campaign: Campaign, kit: BrandKit) -> list[str]:
    """Return a remark on each sentence that a language leaves untranslated, while it changes others."""
    sentences = {part for part in ("headline", "subhead", "legal") if getattr(kit.brand, part)}
    return [
        f"{translation.language} has no {part}, so it shows the brand's own"
        for translation in campaign.languages
        if sentences & translation.model_fields_set
        for part in sorted(sentences - translation.model_fields_set)
    ]
