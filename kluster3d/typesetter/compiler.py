"""Runs the templates.

Users' words reach a template as JSON, so they are never read as markup. A template can read only the
typesetter's own folder, which holds the templates and the pictures that were handed over. No template imports
a package, which is the only way in which Typst would reach a network.
"""

import io
import json
import re
import shutil
import weakref
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import count
from pathlib import Path
from tempfile import mkdtemp
from typing import Any

import font_source_sans_pro
import typst
from PIL import Image

from kluster3d.model.errors import TypesettingError
from kluster3d.typesetter.fonts import under_unique_family

Values = Mapping[str, Any]  # whatever JSON can hold

TEMPLATES = Path(__file__).with_name("templates")
OWN_FAMILY = "Source Sans Pro"
_OWN_FONTS = Path(font_source_sans_pro.SourceSansPro).parent
_ONE_PIXEL_A_POINT = 72
_ESCAPED = re.compile(r"\\u\{(\w+)\}")
_UNDRAWABLE = re.compile(r'the text `"(.+?)"` could not be displayed')


class Typesetter:
    """Sets type in one font, or else in the game's own. What those lack comes from the system's fonts."""

    def __init__(self, font: bytes | None = None) -> None:
        self._folder = Path(mkdtemp(prefix="kluster3d-"))
        weakref.finalize(self, shutil.rmtree, self._folder, ignore_errors=True)
        for template in TEMPLATES.glob("*.typ"):
            shutil.copyfile(template, self._folder / template.name)
        if font:
            # An installed font of the same name would be preferred. A logo may still ask for the true name.
            (self._folder / "renamed.ttf").write_bytes(under_unique_family(font))
            (self._folder / "given.ttf").write_bytes(font)
        self._fonts = typst.Fonts(include_embedded_fonts=False, font_paths=[self._folder, _OWN_FONTS])
        self.fonts = self._fonts.fonts()
        given = [face.family for face in self.fonts if Path(face.path or "").name == "renamed.ttf"]
        if font and not given:
            raise TypesettingError(
                "the typesetter cannot read the brand's font; save it again, or choose another"
            )
        self.families = [*given, OWN_FAMILY]
        self._numbers = count()

    def file_of(self, picture: Image.Image) -> str:
        """Hand a picture over, and return the name by which a template shows it."""
        name = f"picture-{next(self._numbers)}.png"
        picture.save(self._folder / name, compress_level=1, icc_profile=None)
        return name

    def images(self, template: str, values: Values) -> list[Image.Image]:
        """Return each page with straight alpha, at one pixel to a point."""
        with self._compiler(template, values) as compiler:
            pages = compiler.compile(format="png", ppi=_ONE_PIXEL_A_POINT)
        assert pages
        return [Image.open(io.BytesIO(page)) for page in (pages if isinstance(pages, list) else [pages])]

    def image(self, template: str, values: Values) -> Image.Image:
        (page,) = self.images(template, values)
        return page

    def pdf(self, template: str, values: Values) -> bytes:
        with self._compiler(template, values) as compiler:
            document = compiler.compile(format="pdf", pdf_tags=False)
        assert isinstance(document, bytes)
        return document

    def findings(self, template: str, values: Values) -> list[Any]:
        """Return what the template reports of its layout, under the label <finding>."""
        with self._compiler(template, values) as compiler:
            return list(json.loads(compiler.query("<finding>", field="value")))

    def lacking(self, text: str) -> list[str]:
        """Return the characters that no font has.

        Typst draws a box for those and says nothing, but it names them if it is held to PDF/A.
        """
        with self._compiler("specimen", {"text": text}) as compiler:
            try:
                compiler.compile(format="pdf", pdf_standards="a-2b")
            except typst.TypstError as error:
                named = dict.fromkeys(_UNDRAWABLE.findall(error.diagnostic))
                return [_ESCAPED.sub(lambda code: chr(int(code[1], 16)), name) for name in named]
        return []

    @contextmanager
    def _compiler(self, template: str, values: Values) -> Iterator[typst.Compiler]:
        data = _encodable(json.dumps({"families": self.families, **values}, ensure_ascii=False))
        main = self._folder / f"{template}.typ"
        try:
            yield typst.Compiler(main, root=self._folder, font_paths=self._fonts, sys_inputs={"data": data})
        except typst.TypstError as error:
            raise TypesettingError(error.message) from error


@cache
def own_typesetter() -> Typesetter:
    return Typesetter()


@lru_cache(maxsize=16)
def letters_of(text: str) -> tuple[str, ...]:
    """Cut a text into what a reader takes for its letters, each with its marks."""
    no_fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False)
    compiler = typst.Compiler(b"", root=TEMPLATES, font_paths=no_fonts, sys_inputs={"text": _encodable(text)})
    return tuple(json.loads(compiler.eval("sys.inputs.text.clusters()")))


def _encodable(text: str) -> str:
    """A file's name or a flag can hold halves of characters."""
    return text.encode(errors="replace").decode()
