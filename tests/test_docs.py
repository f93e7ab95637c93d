import re
import shlex
import shutil
from pathlib import Path

import pytest
from painted_tables import painted
from tables import kinds

from kluster3d.course.checks import Check, check
from kluster3d.files.drills import read_drill
from kluster3d.files.opening import new_record
from kluster3d.files.scenes import scene_from_text
from kluster3d.game.moves import play_moves
from kluster3d.game.simulation import Simulation
from kluster3d.phrases.worth import WORTH

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks_in(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def test_the_manuals_scene_plays():
    [text] = blocks_in("docs/scenes.md", "toml")
    game = Simulation(new_record(scene_from_text(text)))
    play_moves(game, game.setup.scene.moves)
    assert kinds(game) == ["placed"]


def test_the_manuals_drill_holds(tmp_path):
    [text] = blocks_in("docs/drills.md", "toml")
    (tmp_path / "drill.toml").write_text(text, "utf-8")
    drill = read_drill(tmp_path / "drill.toml")
    assert check(drill, new_record) == Check(True, 1, naive_fails=True, gaps_fail=None, false_claims=[])


def test_the_course_gives_each_rule_the_worth_that_the_manual_does():
    page = (ROOT / "docs/tactics.md").read_text("utf-8").replace("\N{MINUS SIGN}", "-")
    titles = {"pull": "Make a gap", "feel": "Feel first", "rim": "Use the rim", "size": "Biggest first"}
    for rule, (points, either_way) in WORTH.items():
        assert f"| {titles[rule]} | {points} | {points - either_way} to {points + either_way} |" in page


def test_the_api_pages_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    examples = blocks_in("docs/api.md", "python")
    names = {}
    for example in examples:
        exec(example, names)
    assert (len(examples), names["study"].results[0].failures) == (2, ())


def commands_in(page):
    blocks = blocks_in(page, "sh")
    lines = [shlex.split(line, comments=True) for block in blocks for line in block.splitlines()]
    return [words[1:] for words in lines if words[0] == "kluster3d"]


def shrunk(words):
    """The same command with less work in it. A later flag overrides an earlier one."""
    if words[:1] != ["render"]:
        more = {"selfplay": ["--games", "1"], "bench": ["--help"], "campaign": ["--help"]}
        return [*words, *more.get("".join(words[:1]), [])]
    suffix = Path(words[words.index("-o") + 1]).suffix
    if suffix == ".glb":  # A model has no pixels, so the flags below would be refused.
        return words
    if "contents" in words:  # Its labels need room.
        return [*words, "--size", "500x500", "--samples", "1"]
    size = ["--dpi", "10"] if "A4" in words else ["--size", "32x18"]
    is_whole_film = suffix in (".mp4", ".webm", ".gif") and "--frames" not in words
    rate = ["--fps", "1"] if is_whole_film else []
    return [*words, *size, "--samples", "1", *rate]


@pytest.mark.parametrize("page", ["README.md", "docs/studio.md", "docs/gallery.md"])
def test_the_manuals_commands_run_or_get_as_far_as_the_window(run, page):
    for folder in ("kluster3d", "docs"):
        Path(folder).symlink_to(ROOT / folder)
    shutil.copyfile(ROOT / "kluster3d/scenes/still-life.kluster", "game.kluster")
    painted().save("photo.jpg")
    commands = [words for words in commands_in(page) if words != ["doctor"]]  # which has its own tests
    assert len(commands) > 5
    for words in commands:
        status, _, err = run(shlex.join(shrunk(words)))
        assert status == 0 or "there is no display" in err, (words, err)


def test_the_manuals_brand_and_shots_render_with_no_key_idle(run):
    blocks = blocks_in("docs/brands.md", "toml") + blocks_in("docs/shot-files.md", "toml")
    for name, text in zip(("brand", "campaign", "shot", "hand"), blocks, strict=True):
        Path(f"{name}.toml").write_text(text, "utf-8")
    shutil.copytree(
        ROOT / "docs/gallery/brand", ".", ignore=shutil.ignore_patterns("*.toml"), dirs_exist_ok=True
    )
    shutil.copyfile(ROOT / "kluster3d/scenes/still-life.kluster", "game.kluster")
    small = "--size 32x18 --samples 1"
    assert run(f"render shot.toml -o a.gif {small} --fps 2")[1:] == ("Wrote a.gif: 10 frames\n", "")
    assert run(f"render hand.toml --brand brand.toml -o a.png {small}")[::2] == (0, "")
    assert run("campaign campaign.toml -o out --samples 1")[:2] == (0, "Wrote 6 pictures to out\n")


def headings(page):
    titles = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles]


def test_every_link_in_the_manual_leads_somewhere():
    links = [(page, link) for page in PAGES for link in re.findall(r"\]\(([^)]+)", page.read_text("utf-8"))]
    assert len(links) > 8
    for page, link in links:
        name, _, heading = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists() and (not heading or heading in headings(target)), (page.name, link)


def test_the_readme_links_to_every_page():
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []


def test_every_source_file_that_the_manual_names_exists():
    """A path starts from the repository or from the package, and a module is named as for `python -m`."""
    text = "\n".join(page.read_text("utf-8") for page in PAGES)
    paths = re.findall(r"[` ]([\w.]+/[\w./]+\.py)\b", text)
    modules = [name.replace(".", "/") for name in re.findall(r"python -m ([a-z_.]+)`", text)]
    assert len(paths) > 40 and len(modules) > 5
    folders = (ROOT, ROOT / "kluster3d")
    missing = [path for path in paths if not any((folder / path).is_file() for folder in folders)]
    missing += [
        name for name in modules if not (ROOT / name).is_dir() and not (ROOT / f"{name}.py").is_file()
    ]
    assert missing == []
