"""Walks the user's folders, to choose a file or a folder."""

import os
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from string import ascii_uppercase

from kluster3d.app import routes
from kluster3d.app.gui.form import Button, Form
from kluster3d.app.gui.widgets import Focus, Ui
from kluster3d.app.screen import Screen
from kluster3d.app.shell import Shell
from kluster3d.text import tr, trn

_MOST_LISTED = 500
_MOST_NAMED = 24


class Browser(Screen):
    def __init__(self, shell: Shell, route: routes.BrowseRoute) -> None:
        super().__init__(shell)
        self._route = route
        self._enter(shell.browsed_folder)

    def update(self, ui: Ui) -> None:
        form = Form(ui, self._route.title, 660)
        folder = self._folder
        whole = self._route.whole_folder
        form.note(str(folder))
        if folder.parent != folder:
            form.button(tr("‹ The folder above"), partial(self._enter, folder.parent))
        for inner in self._folders:
            form.button(f"{inner.name or inner} ›", partial(self._enter, inner))
        for file in () if whole else self._files:
            form.button(file.name, partial(self._choose, file), primary=True)
        if whole and self._files:
            form.note(
                ", ".join(file.name for file in self._files[:_MOST_NAMED])
                + "…" * bool(self._files[_MOST_NAMED:])
            )
        if not self._files:
            form.note(
                tr(
                    "This folder has no file that ends in {suffixes}.",
                    suffixes=", ".join(self._route.suffixes),
                )
            )
        use = Button(
            trn("Use this {count} file", "Use these {count} files", len(self._files)),
            partial(self._choose, folder),
            True,
        )
        form.show(*[use] * bool(whole and self._files), self.back_button(ui), least_height=480)

    def _enter(self, folder: Path) -> None:
        entries: list[Path] = []
        with suppress(OSError):  # a forbidden folder is as good as empty
            entries = sorted(
                (p for p in folder.iterdir() if not p.name.startswith(".")), key=lambda p: p.name.casefold()
            )
            if self._route.newest_first:
                entries.sort(key=lambda p: 0 if p.is_dir() else -p.lstat().st_mtime)
        if folder.parent == folder and sys.platform == "win32":
            entries += [Path(f"{letter}:/") for letter in ascii_uppercase if f"{letter}:" != folder.drive]
        self._folder = folder
        self.focus = Focus()
        self._folders = list(filter(os.path.isdir, entries))[:_MOST_LISTED]
        self._files = [
            p for p in entries if p.suffix.lower() in self._route.suffixes and p not in self._folders
        ][:_MOST_LISTED]

    def _choose(self, path: Path) -> None:
        self.shell.browsed_folder = self._folder
        self.close()
        self._route.choose(path)
