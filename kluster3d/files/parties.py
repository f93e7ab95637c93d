"""The phones of the last game are kept in the data folder, where only this user can read their keys."""

from contextlib import suppress

from kluster3d.files.disk import make_folder
from kluster3d.files.folders import data_folder
from kluster3d.files.kept_file import KeptFile
from kluster3d.formats.party import PARTY, KeptParty

_LARGEST_MB = 1


def party_of(game: str | None) -> KeptParty | None:
    """Return the phones that played in the game of that identity, if any did."""
    party = _kept().load()[0]
    return party if game and party.game == game and party.guests else None


def keep_party(party: KeptParty) -> None:
    folder = data_folder() / "phones"
    make_folder(folder)
    with suppress(OSError):  # Some file systems have no permissions.
        folder.chmod(0o700)
    _kept().change(lambda _: party)


def forget_guest(key: str) -> None:
    """Take a guest out of the kept party, so that Continue cannot let them back in."""
    party = _kept().load()[0]
    others = tuple(guest for guest in party.guests if guest.key != key)
    if others != party.guests:
        keep_party(party.model_copy(update={"guests": others}))


def _kept() -> KeptFile[KeptParty]:
    return KeptFile(data_folder() / "phones" / "party.toml", PARTY, _LARGEST_MB)
