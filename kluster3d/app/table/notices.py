"""The engine's notices, in words."""

from kluster3d.app.shell import Shell
from kluster3d.engine.frames import Notice, PlayerFailed, PlayerTooSlow, Ruled
from kluster3d.files.game_saver import SavedElsewhere
from kluster3d.files.kept_file import Trouble
from kluster3d.model.errors import SaveError
from kluster3d.phrases.names import shown_name
from kluster3d.text import tr


def show_notice(shell: Shell, notice: Notice) -> None:
    match notice:
        case SaveError():
            shell.tell_not_saved(notice)
        case Trouble():
            shell.notify(notice.notice)
        case SavedElsewhere(path):
            shell.notify(tr("Another window has changed this game, so yours goes on in {path}", path=path))
        case PlayerFailed(name, cause):
            shell.notify(
                tr(
                    "{name} could not move, so a novice takes this turn. {cause}",
                    name=shown_name(name),
                    cause=cause,
                )
            )
        case PlayerTooSlow(name, limit_s):
            shell.notify(
                tr(
                    "{name} gave no answer in {seconds} s, so a novice plays the rest of this game. "
                    "--move-seconds sets the limit.",
                    name=shown_name(name),
                    seconds=format(limit_s, "g"),
                )
            )
        case Ruled("waived"):
            shell.notify(tr("The call is waived, and the stones stay."), 4)
        case Ruled("void"):
            shell.notify(tr("The turn is played again."), 4)
