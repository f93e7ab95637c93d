"""The settings."""

from collections.abc import Callable

from kluster3d.app.gui.form import Button, Form
from kluster3d.app.gui.widgets import Span, Ui
from kluster3d.app.routes import MenuRoute
from kluster3d.app.screen import Screen
from kluster3d.text import LANGUAGE_NAMES, tr


class SettingsScreen(Screen):
    def update(self, ui: Ui) -> None:
        shell = self.shell
        form = Form(ui, tr("Settings"), 660)
        settings = shell.in_force
        form.choice(
            tr("Language"),
            {"system": tr("System"), **{str(code): name for code, name in LANGUAGE_NAMES.items()}},
            settings.language,
            self._set("language"),
        )
        qualities = {"auto": tr("Automatic"), "low": tr("Low"), "medium": tr("Medium"), "high": tr("High")}
        if settings.quality == "auto":
            qualities["auto"] = tr("Automatic: {quality}", quality=qualities[shell.viewport.quality])
        form.choice(tr("Picture quality"), qualities, settings.quality, self._set("quality"))
        form.switch(tr("Full screen"), settings.full_screen, self._set("full_screen"))
        scales = {scale: f"{scale:.0%}" for scale in sorted({0.75, 1.0, 1.25, 1.5, settings.interface_scale})}
        form.choice(tr("Interface scale"), scales, settings.interface_scale, self._set("interface_scale"))
        form.slider(
            tr("Volume"), settings.volume, Span(0, 1, 0.05), f"{settings.volume:.0%}", self._set("volume")
        )
        form.switch(tr("Mute"), settings.mute, self._set("mute"))
        form.switch(tr("Reduced motion"), settings.reduced_motion, self._set("reduced_motion"))
        views = {"seat": tr("From the seat"), "above": tr("From above")}
        form.choice(tr("View"), views, settings.view, self._set("view"))
        if settings.view == "seat":
            form.switch(tr("Lean in to place a stone"), settings.lean_in, self._set("lean_in"))
        else:
            form.switch(tr("Turn the view to each seat"), settings.turn_to_seat, self._set("turn_to_seat"))
        form.switch(tr("Klusters in slow motion"), settings.kluster_replay, self._set("kluster_replay"))
        pads = {True: tr("One each"), False: tr("Passed round")}
        form.choice(tr("Gamepads"), pads, settings.pad_each, self._set("pad_each"))
        form.show(
            Button(tr("Hands and room"), lambda: shell.router.open(MenuRoute.APPEARANCE)),
            Button(tr("Controls"), lambda: shell.router.open(MenuRoute.CONTROLS)),
            self.back_button(ui),
        )

    def _set(self, key: str) -> Callable[[object], None]:
        return lambda value: self.shell.change_settings(**{key: value})
