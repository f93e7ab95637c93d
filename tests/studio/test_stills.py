import numpy as np
import png
import pytest
from PIL import Image

from kluster3d.render.raster import tiles
from kluster3d.studio import rendering, request

SMALL = "--size 160x90 --samples 3"


def pixels(path):
    return np.asarray(Image.open(path), int)


def is_cord(picture):
    return (picture[..., 0] > 130) & (picture[..., 0] > 3 * picture[..., 2])


@pytest.mark.parametrize("shot", ["hero", "top", "macro", "low", "lineup"])
@pytest.mark.parametrize("size", [(161, 90), (72, 128)])
def test_every_shot_shows_stones_at_the_size_asked(run, shot, size):
    assert run(f"render -o a.png --shot {shot} --size {size[0]}x{size[1]} --samples 2")[::2] == (0, "")
    picture = pixels("a.png")
    assert picture.shape == (size[1], size[0], 3)
    assert (np.ptp(picture, axis=2) < 14).mean() > 0.004  # only the stones are grey
    if shot in ("top", "lineup"):
        assert is_cord(picture).any()
        assert not is_cord(picture[[0, -1]]).any() and not is_cord(picture[:, [0, -1]]).any()


def test_files_are_tagged_srgb_and_sixteen_bits_hold_more_than_eight(run):
    for name in ("a.JPG", "a.webp", "a.png", "deep.png --depth 16"):
        assert run(f"render -o {name} {SMALL}")[0] == 0
    for name in ("a.JPG", "a.webp"):
        assert b"sRGB" in Image.open(name).info["icc_profile"].replace(b"\0", b"")
    assert Image.open("a.png").info["srgb"] == Image.open("deep.png").info["srgb"] == 0
    deep = np.array(list(png.Reader("deep.png").read()[2])).reshape(90, 160, 3)
    assert len(np.unique(deep)) > 2000
    assert abs(deep / 257 - pixels("a.png")).max() < 1.1


@pytest.mark.parametrize(("colour", "rgb"), [("white", (255, 255, 255)), ("#20304a", (32, 48, 74))])
def test_a_backdrop_is_its_exact_colour_all_round_the_edge(run, colour, rgb):
    run(f"render -o a.png --shot lineup --backdrop {colour} {SMALL}")
    picture = pixels("a.png")
    assert (picture[[0, -1]] == rgb).all() and (picture[:, [0, -1]] == rgb).all()


def test_a_cut_out_has_true_alpha_an_optional_shadow_and_a_tight_crop(run):
    for name in ("shadow.png", "bare.png --no-shadow", "tight.png --no-shadow --crop"):
        run(f"render --transparent --size 320x320 --samples 8 -o {name}")
    shadow, bare, tight = map(pixels, ("shadow.png", "bare.png", "tight.png"))
    alpha = bare[..., 3]
    assert (alpha[0].max(), alpha.max()) == (0, 255)
    only_shadow = (alpha == 0) & (shadow[..., 3] > 0)
    assert only_shadow.sum() > 1000 and shadow[only_shadow][:, :3].max() == 0
    rim = bare[(alpha > 40) & (alpha < 200)]
    assert len(rim) > 300 and (rim[:, 0] > 2 * rim[:, 2] + 30).mean() > 0.4  # the cord's edge is still orange
    assert tight[..., 3].sum() == alpha.sum()
    assert tight[1, :, 3].any() and tight[-2, :, 3].any() and len(tight) < 300


@pytest.mark.parametrize("flags", ["--shot low", "--transparent"])
def test_tiles_leave_no_seams(run, monkeypatch, flags):
    run(f"render -o whole.png --size 300x200 --samples 4 {flags}")
    monkeypatch.setattr(tiles, "LARGEST_TILE", 128)
    assert len(tiles.Tiling((300, 200)).corners) == 20
    run(f"render -o tiled.png --size 300x200 --samples 4 {flags}")
    difference = abs(pixels("whole.png") - pixels("tiled.png")).max(axis=2)[8:-8, 8:-8]
    assert max(difference.mean(axis=0).max(), difference.mean(axis=1).max()) < 0.5


def test_a_saved_shot_gives_the_same_picture_and_the_same_view_at_another_size(run, tmp_path):
    (tmp_path / "one.toml").write_text("[[stones]]\nat_mm = [100, 20]\nstance = 'edge'")
    run(f"render one.toml -o a.png --shot low --room cafe --save-shot shot.toml {SMALL}")
    run(f"render shot.toml -o b.png {SMALL}")
    run("render shot.toml -o c.png --size 320x180 --samples 3")
    assert (pixels("a.png") == pixels("b.png")).all()
    assert abs(np.asarray(Image.open("c.png").reduce(2)) - pixels("a.png")).mean() < 4


@pytest.mark.parametrize("flags", ["", "--backdrop white"])
def test_the_path_tracer_sees_the_same_shot(run, flags):
    run(f"render -o ours.png --shot macro --size 96x54 --samples 8 {flags}")
    assert run(f"render -o traced.png --shot macro --size 96x54 --samples 8 --path-trace {flags}")[0] == 0
    ours, traced = pixels("ours.png"), pixels("traced.png")
    assert np.corrcoef(ours.ravel(), traced.ravel())[0, 1] > 0.85
    assert abs(ours.mean() - traced.mean()) < 20


@pytest.mark.parametrize(
    ("flags", "status", "cause"),
    [
        ("-o a.mp4 --size 321x180", 2, "322x180"),
        ("-o a.bmp", 2, "must end in"),
        ("-o nowhere/a.png", 2, "no folder nowhere"),
        ("-o a.jpg --transparent", 2, ".png or .webm"),
        ("-o a.png --size 9000x90", 2, "8192"),
        ("-o a.png --backdrop plaid", 2, "colour"),
        ("-o a.png --at 999", 2, "no moment"),
        ("-o a.png --path-trace", 1, ".[photo]"),
    ],
)
def test_what_cannot_be_done_is_refused_before_any_rendering(run, monkeypatch, flags, status, cause):
    monkeypatch.setattr(request, "find_spec", lambda _: None)
    monkeypatch.setattr(rendering, "render", lambda *_: pytest.fail("it began to render"))
    result = run(f"render {flags}")
    assert (result[0], cause in result[2]) == (status, True)


@pytest.mark.parametrize("size", ["240x240", "320x180", "180x320"])
@pytest.mark.parametrize("shot", ["pack", "lineup --backdrop white"])
def test_a_product_shot_fills_any_shape_of_pure_white_and_clips_nothing(run, shot, size):
    assert run(f"render -o a.png --shot {shot} --size {size} --samples 2")[::2] == (0, "")
    picture = pixels("a.png")
    assert (picture[[0, -1]] == 255).all() and (picture[:, [0, -1]] == 255).all()
    product = picture.min(axis=2) < 200
    filled = [np.ptp(np.flatnonzero(product.any(axis=axis))) / product.shape[1 - axis] for axis in (0, 1)]
    assert max(filled) >= (0.85 if shot == "pack" else 0.78) and min(filled) > 0.5


@pytest.mark.parametrize("aid", ["poles", "field-lines", "filings", "danger"])
def test_each_aid_shows_in_a_picture(run, aid):
    for name in ("plain.png", f"aided.png --show {aid}"):
        assert run(f"render --shot top --no-hands --size 300x300 --samples 1 -o {name}")[::2] == (0, "")
    assert (abs(pixels("aided.png") - pixels("plain.png")).max(axis=2) > 40).sum() > 100
