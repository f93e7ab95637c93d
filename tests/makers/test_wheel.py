from pathlib import Path
from zipfile import ZipFile

from hatchling.build import build_wheel

ROOT = Path(__file__).parents[2]


def files_in(folder):
    paths = (path for path in (ROOT / folder).rglob("*") if path.is_file())
    return {path.relative_to(ROOT).as_posix() for path in paths if "__pycache__" not in path.parts}


def test_the_wheel_has_the_game_and_every_asset_but_no_maker_and_no_study(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    with ZipFile(tmp_path / build_wheel(str(tmp_path))) as wheel:
        installed = {name for name in wheel.namelist() if ".dist-info/" not in name}
    assets = {name for name in files_in("models") | files_in("shaders") if not name.endswith(".py")}
    assert "models/puzzles/puzzles.jsonl" in assets
    assert installed == files_in("kluster3d") | {f"kluster3d/{name}" for name in assets}
