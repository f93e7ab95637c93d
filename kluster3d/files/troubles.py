"""This module tells what is wrong with the files that are kept for the player."""

from kluster3d.files.kept_file import Trouble
from kluster3d.files.progress import kept_progress
from kluster3d.files.scores import kept_scores
from kluster3d.files.settings import kept_settings


def stored_troubles() -> list[Trouble]:
    """Return the troubles of the settings, the progress and the scores, in that order."""
    troubles = kept_settings().load()[1], kept_progress().load()[1], kept_scores().load()[1]
    return [trouble for trouble in troubles if trouble]
