"""The table stands still, and is photographed."""

from functools import partial

import numpy as np

from kluster3d.app import routes
from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import RIGHT, Rect
from kluster3d.app.gui.form import Button, Form, FormRow
from kluster3d.app.gui.painter import Backdrop
from kluster3d.app.gui.widgets import Span, Ui
from kluster3d.app.input.bindings import Action, Menu
from kluster3d.app.render_job import new_photo_path
from kluster3d.app.screen import Screen
from kluster3d.app.screens.photo.camera import PhotoCamera
from kluster3d.app.screens.photo.finish import PhotoFinish
from kluster3d.app.shell import Shell
from kluster3d.files.outputs import Outputs
from kluster3d.files.recordings import RecordingWriter
from kluster3d.files.saved_shots import save_shot
from kluster3d.formats.shot import Lighting, Shot
from kluster3d.look.optics import Size
from kluster3d.model.display import ShotName
from kluster3d.model.geometry import MM, vec2
from kluster3d.phrases.names import room_names
from kluster3d.render.raster.driver import DrawingError
from kluster3d.render.raster.textures import texture
from kluster3d.render.tone_mapping import Pixels
from kluster3d.studio.output.images import save_image
from kluster3d.studio.preview import Preview
from kluster3d.studio.subject import Subject
from kluster3d.text import decimal, tr

_PANEL = 360
_STOPS = (2.8, 4.0, 5.6, 8.0, 11.0, 13.0, 16.0, 22.0, 32.0, 64.0)


class PhotoScreen(Screen):
    def __init__(self, shell: Shell, route: routes.PhotoRoute) -> None:
        super().__init__(shell)
        self._record = record = route.table
        self._hand = route.hand
        self._lighting = Lighting(
            pouch_at_mm=route.pouch_at and vec2(np.round(np.array(route.pouch_at) / MM)),
            room=shell.settings.room,
            hands=route.hand is not None,
            cord_colour=shell.settings.cord_colour,
        )
        self.photo_camera = PhotoCamera(
            shell.viewport.camera, Subject(record.setup.stones, record.snapshot_at(0))
        )
        self._lamps_deg = self.photo_camera.camera.yaw_deg  # they stay put while the camera circles
        self._lamps_turn_deg = 0.0
        self._slid_to_deg = 0.0
        self._finish = PhotoFinish(shell, record)
        self._page = 0
        self._preview = Preview(shell.output, record)
        self._pixels: Pixels | None = None
        self._backdrop: Backdrop | None = None
        self._surround = texture(np.full((1, 1, 4), 18, np.uint8))
        self._hidden = False
        self._saving = False

    @property
    def shot(self) -> Shot:
        camera = self.photo_camera.camera
        turn_deg = round(self._lamps_deg + self._lamps_turn_deg - camera.yaw_deg, 1)
        staging = self._lighting.with_values(light_yaw_deg=turn_deg)
        return self._finish.applied(Shot(staging=staging, hand=self._hand, camera=(camera,)))

    def leave(self) -> None:
        """Close the preview. A photo that was asked for and is still developing goes on in the background."""
        self._preview.close()
        if self._saving:
            self._save(self._finish.saved_size(self.shell.viewport.camera.size), None)

    def update(self, ui: Ui) -> None:
        if self._hidden:
            self._hidden = not (ui.input.did(Menu.BACK) or ui.input.did(Menu.CONFIRM))
        else:
            self._draw_controls(ui)
        if not self.is_on_top:
            return
        self.photo_camera.steer(ui)
        if self.focus.dragging is None:  # moving the lamps is too slow to follow a slider
            self._lamps_turn_deg = self._slid_to_deg
        try:
            self._refine(ui)
        except DrawingError as error:
            self.shell.notify(tr("It could not be rendered. {cause}", cause=error), 15)
            self.shell.router.close(self)
            return
        self._saving |= ui.input.did(Action.PHOTO)
        size = self._finish.saved_size(self.shell.viewport.camera.size)
        is_shown = self._pixels is not None and self._pixels.shape[1::-1] == size
        developed = self._preview.share_done == 1 and self._finish.is_ready
        if self._saving and (developed if is_shown else not self.shell.render_job):
            self._save(size, self._pixels if is_shown else None)

    def _refine(self, ui: Ui) -> None:
        window = self.shell.viewport.camera.size
        size = self._finish.shown_size(window)
        # Beside the controls, where there is room.
        left = max(
            0, min((window[0] - size[0]) // 2, round(window[0] * (1 - _PANEL / ui.width - 0.03)) - size[0])
        )
        top = (window[1] - size[1]) // 2
        if (pixels := self._preview.refine(self.shot, self._finish.kit, self._finish.aids, size)) is not None:
            self._pixels = pixels
            self._backdrop = Backdrop((left, top, *size), texture(pixels[::-1, :, [0, 1, 2, 0]]))
        x, y, width, height = np.multiply(self._preview.view, size * 2).round().astype(int).tolist()
        self.photo_camera.corner = (left + x, top + y)
        self.photo_camera.size = (width, height)
        ui.items[:0] = [Backdrop((0, 0, *window), self._surround), *filter(None, [self._backdrop])]
        if self._preview.share_done < 1:
            ui.box(Rect(0, ui.height - 3, ui.width * self._preview.share_done, 3), theme.ORANGE, 0)

    def _draw_controls(self, ui: Ui) -> None:
        x, y = ui.in_points(
            vec2(self.photo_camera.optics.pixels(self.photo_camera.sharp[None])[0] + self.photo_camera.corner)
        )
        if Rect(0, 0, ui.width, ui.height).holds((x, y)):
            ui.box(Rect(x - 14, y - 14, 28, 28), theme.CLEAR, 4, theme.faded(theme.INK, 0.7), 1.5)
        form = Form(ui, tr("Photo"), _PANEL, RIGHT)
        job = self.shell.render_job
        form.rows.append(FormRow(partial(self._tabs, ui), controls=2))
        if self._page:
            self._finish.add_rows(form, ui)
        else:
            self._add_camera_rows(form, ui)
        form.rows.append(FormRow(partial(self._tools, ui), controls=2))
        form.note(tr("Click to focus. Drag to look around, or with Shift to move. The wheel zooms."), size=14)
        label = f"{job.share_done:.0%}" if job else tr("Developing…") if self._saving else tr("Save")
        form.show(Button(label, self._ask_to_save, True), self.back_button(ui))

    def _tabs(self, ui: Ui, rect: Rect) -> None:
        for page, (name, part) in enumerate(
            zip((tr("Camera"), tr("Picture")), rect.split(1, 1, gap=4), strict=True)
        ):
            if ui.button(part, name, page == self._page, size=15):
                self._page = page

    def _add_camera_rows(self, form: Form, ui: Ui) -> None:
        camera = self.photo_camera.camera
        lighting = self._lighting
        form.rows.append(FormRow(partial(self._framings, ui), controls=4))
        lens = f"{camera.lens_mm:.0f} mm"
        form.slider(tr("Lens"), camera.lens_mm, Span(25, 200, 5), lens, self.photo_camera.change_lens)
        stops = {stop: f"f/{stop:g}" for stop in sorted({*_STOPS, camera.f_number})}
        form.choice(tr("Aperture"), stops, camera.f_number, self.photo_camera.change_aperture)
        form.choice(tr("Room"), room_names(), lighting.room or "studio", partial(self._dress, "room"))
        form.switch(tr("Hands"), bool(lighting.hands), partial(self._dress, "hands"))
        turn = self._slid_to_deg
        form.slider(tr("Direction"), turn, Span(-180, 180, 15), f"{turn:.0f}°", self._turn_lamps)
        stops_up = lighting.exposure_ev
        form.slider(
            tr("Exposure"), stops_up, Span(-2, 2, 0.1), decimal(stops_up), partial(self._dress, "exposure_ev")
        )

    def _framings(self, ui: Ui, rect: Rect) -> None:
        names: dict[ShotName, str] = {
            "hero": tr("Wide"),
            "top": tr("Above"),
            "macro": tr("Close"),
            "low": tr("Level"),
        }
        for (name, label), part in zip(names.items(), rect.split(1, 1, 1, 1, gap=4), strict=True):
            if ui.button(part, label, size=14):
                self.photo_camera.frame(name)
                self._lamps_deg = self.photo_camera.camera.yaw_deg

    def _tools(self, ui: Ui, rect: Rect) -> None:
        stone, hide = rect.split(1, 1, gap=4)
        if ui.button(stone, tr("Next stone"), size=14):
            self.photo_camera.turn_to_next_stone()
        if ui.button(hide, tr("Hide this"), size=14):
            self._hidden = True
            self.shell.notify(tr("Esc, or B on a gamepad, shows the controls again."), 2)

    def _dress(self, key: str, value: object) -> None:
        self._lighting = self._lighting.with_values(**{key: value})

    def _turn_lamps(self, turn_deg: float) -> None:
        self._slid_to_deg = turn_deg

    def _ask_to_save(self) -> None:
        self._saving = True

    def _save(self, size: Size, pixels: Pixels | None) -> None:
        """Save the picture, the table as a recording, and the shot file that renders it again."""
        self._saving = False
        shot = self.shot.changed("output", size=size)
        with self.shell.saving():
            picture = new_photo_path(".png")
            table = picture.with_suffix(".kluster")
            RecordingWriter().save(self._record, table)
            if pixels is None:
                self.shell.render(self._record, shot, picture)
            else:
                save_image(pixels, picture)
                self.shell.notify(tr("Kept in {path}", path=picture), 6)
            files = {"source": table}
            save_shot(shot, picture.with_suffix(".toml"), files, self._record, self._finish.kit, Outputs())
