"""What kind of picture a photo is to be: its shape and size, its backdrop, its aids and its brand."""

from functools import partial
from pathlib import Path

from kluster3d.app import routes
from kluster3d.app.gui.canvas import Rect
from kluster3d.app.gui.form import Form, FormRow
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.shell import Shell
from kluster3d.app.table.latest_answer import LatestAnswer
from kluster3d.engine.queries import AidsForPicture
from kluster3d.files.brands import read_brand
from kluster3d.formats.shot import Shot
from kluster3d.look.optics import Size
from kluster3d.model.display import Aid
from kluster3d.model.errors import BadInputError
from kluster3d.record.game_record import GameRecord
from kluster3d.render.raster.tiles import LARGEST_TILE
from kluster3d.studio.preview import checked_brand, within
from kluster3d.studio.request import PLAIN
from kluster3d.tactics.findings import PictureAids
from kluster3d.text import tr

_SHAPES = {"16:9": 16 / 9, "3:2": 3 / 2, "1:1": 1.0, "4:5": 4 / 5, "9:16": 9 / 16, "A4": 210 / 297}
_LONGER_SIDES = 1920, 3840, 7680


class PhotoFinish:
    def __init__(self, shell: Shell, record: GameRecord) -> None:
        self._shell = shell
        self._record = record
        self.kit = PLAIN
        self._aids = list[Aid]()
        self._found: LatestAnswer[PictureAids] = LatestAnswer(shell.engine)
        self._shape = ""
        self._longer_side = 0
        self._backdrop = ""  # each begins as the window has it

    @property
    def aids(self) -> PictureAids | None:
        """The newest that the engine has worked out."""
        return self._found.ask(AidsForPicture(self._record, tuple(self._aids))) if self._aids else None

    @property
    def is_ready(self) -> bool:
        return not self._aids or self._found.is_current

    def shown_size(self, window: Size) -> Size:
        aspect = _SHAPES.get(self._shape, window[0] / window[1])
        return min(window[0], round(window[1] * aspect)), min(window[1], round(window[0] / aspect))

    def saved_size(self, window: Size) -> Size:
        if not self._longer_side:
            return within(self.shown_size(window), LARGEST_TILE)
        aspect = _SHAPES.get(self._shape, window[0] / window[1])
        return round(self._longer_side * min(1, aspect)), round(self._longer_side / max(1, aspect))

    def applied(self, shot: Shot) -> Shot:
        brand = self.kit.path and self.kit.path.as_posix()
        colours = self.kit.brand.colours
        backdrop = colours.background if self._backdrop == "brand" else self._backdrop or None
        shot = shot.changed(
            "staging", backdrop=backdrop, cord_colour=colours.cord or shot.staging.cord_colour
        )
        return shot.with_values(show=self._aids, brand=brand)

    def add_rows(self, form: Form, ui: Ui) -> None:
        shapes = {"": tr("As the window"), **{name: name for name in _SHAPES}}
        form.choice(tr("Shape"), shapes, self._shape, partial(setattr, self, "_shape"))
        sizes = {0: tr("As the window"), **{side: f"{side} px" for side in _LONGER_SIDES}}
        form.choice(tr("Size"), sizes, self._longer_side, partial(setattr, self, "_longer_side"))
        backdrops = {"": tr("The table"), "white": tr("White"), "#202226": tr("Black")}
        backdrops |= {"brand": tr("Brand")} if self.kit.path else {}
        form.choice(tr("Backdrop"), backdrops, self._backdrop, partial(setattr, self, "_backdrop"))
        form.labelled(tr("Brand"), partial(self._brand_button, ui))
        names: dict[Aid, str] = {
            "poles": tr("Poles"),
            "field-lines": tr("Field lines"),
            "filings": tr("Filings"),
            "danger": tr("Danger map"),
        }
        form.rows += [
            FormRow(partial(self._aid_buttons, ui, [*names.items()][k : k + 2]), controls=2) for k in (0, 2)
        ]

    def _aid_buttons(self, ui: Ui, aids: list[tuple[Aid, str]], rect: Rect) -> None:
        for (aid, name), part in zip(aids, rect.split(1, 1, gap=4), strict=True):
            if ui.button(part, name, aid in self._aids, size=14):
                self._aids = sorted({*self._aids} ^ {aid})

    def _brand_button(self, ui: Ui, rect: Rect) -> None:
        if not ui.button(rect, f"{self.kit.path.name}  ×" if self.kit.path else tr("Choose a file"), size=14):
            return
        if self.kit.path:
            self.kit = PLAIN
            self._backdrop = self._backdrop.replace("brand", "")
        else:
            self._shell.router.open(
                routes.BrowseRoute(tr("Choose a brand file"), (".toml",), self._load_brand)
            )

    def _load_brand(self, path: Path) -> None:
        try:
            self.kit = checked_brand(read_brand(path), self._record)
        except BadInputError as error:
            self._shell.tell_bad_file(error)
