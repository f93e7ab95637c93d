import re
from pathlib import Path

from tables import kinds

from kluster3d.files.drills import read_drill
from kluster3d.files.opening import new_record
from kluster3d.files.scenes import scene_from_text
from kluster3d.game.game import Game
from kluster3d.game.moves import play_moves
from kluster3d.tactics.drills import Check, check

ROOT = Path(__file__).parents[1]


def test_the_manuals_scene_plays():
    text = re.search(r"```toml\n(.*?)```", (ROOT / "docs/files.md").read_text("utf-8"), re.DOTALL)[1]
    game = Game(new_record(scene_from_text(text)))
    play_moves(game, game.setup.scene.moves)
    assert kinds(game) == ["placed"]


def test_the_manuals_drill_holds(tmp_path):
    text = re.findall(r"```toml\n(.*?)```", (ROOT / "docs/files.md").read_text("utf-8"), re.DOTALL)[1]
    (tmp_path / "drill.toml").write_text(text, "utf-8")
    drill = read_drill(tmp_path / "drill.toml")
    assert check(drill, new_record(drill.scene)) == Check(solved=True, robustness=1, naive_fails=True)


def test_the_api_pages_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text("utf-8"), re.DOTALL)
    names = {}
    for example in examples:
        exec(example, names)
    assert (len(examples), names["study"].results[0].failures) == (2, ())


def test_every_link_in_the_manual_leads_somewhere():
    pages = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
    links = [
        page.parent / link for page in pages for link in re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    ]
    assert len(links) > 8
    assert [link for link in links if not link.exists()] == []
