"""The names of the rulings that players can agree on."""

from kluster3d.model.events import Ruling
from kluster3d.text import tr


def ruling_names() -> dict[Ruling, str]:
    return {
        "stands": tr("The call stands"),
        "waived": tr("Waive the close call"),
        "void": tr("Play the turn again"),
    }
