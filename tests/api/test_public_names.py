"""The released API. A line of public_api.txt may be added, or gain an optional parameter; never changed."""

import inspect
import subprocess
import sys
from pathlib import Path

import kluster3d

MOVES = ("Place", "Hover", "Drag", "Wait")


def signature(function):
    """Without the annotations, whose spelling depends on the libraries' versions."""
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))


def described(name):
    thing = getattr(kluster3d, name)
    if name in MOVES:
        fields = thing.model_fields.items()
        yield f"{name}({', '.join(k if f.is_required() else f'{k}={f.default!r}' for k, f in fields)})"
    elif inspect.isfunction(thing):
        yield name + signature(thing)
    elif inspect.isclass(thing) and issubclass(thing, Exception):
        yield f"{name}({thing.__base__.__name__})"
    elif inspect.isclass(thing):
        yield name + (signature(thing) if name != "Player" else "")
        for member in sorted(key for key in vars(thing) if not key.startswith("_")):
            value = getattr(thing, member)
            yield f"{name}.{member}" + (signature(value) if callable(value) else "")
    else:
        yield name


def public_api():
    return [line for name in kluster3d.__all__ for line in described(name)]


def test_the_public_names_and_signatures_are_as_released():
    assert public_api() == Path(__file__).with_name("public_api.txt").read_text().splitlines()


def test_the_api_loads_no_graphics():
    code = "from kluster3d import *; import sys; Game().play(Place()); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.split()
    assert "pybullet" in loaded
    assert not {"panda3d", "direct", "av", "typer"} & set(loaded)
