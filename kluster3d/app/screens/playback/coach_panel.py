"""The coach's panel: accuracy, a graph of the turns, and the verdict on the one that is showing."""

from kluster3d.app.gui import theme
from kluster3d.app.gui.canvas import MIDDLE, RIGHT, Rect
from kluster3d.app.gui.widgets import Ui
from kluster3d.app.input.state import LEFT_BUTTON
from kluster3d.app.screens.playback.analysis import Analysis
from kluster3d.app.table.aids.words import advice_words
from kluster3d.look.description import Tint
from kluster3d.phrases.names import shown_name
from kluster3d.tactics.findings import Grade, Remark, accuracy
from kluster3d.tactics.words import grade_names, why
from kluster3d.text import tr

# Each error has a sign as well, so that colour is never the only signal.
ERROR_MARKS: dict[Grade, tuple[str, Tint]] = {
    "inaccuracy": ("?!", theme.CAUTION),
    "mistake": ("?", theme.ORANGE),
    "blunder": ("??", theme.ALARM),
}
_GRAPH_HEIGHT = 64
_ROW = 21
_CHOICE_HEIGHT = 28
_SIGN_WIDTH = 13.0


def draw_summary(ui: Ui, area: Rect, analysis: Analysis, showing: int) -> tuple[float, int | None]:
    """Returns where it ends, and the turn that was clicked."""
    game = analysis.record.setup.scene.game
    top = area.y
    for seat, name in enumerate(game.players if game else ()):
        assert game
        row = Rect(area.x, top, area.width, _ROW)
        share = accuracy(analysis.remarks.values(), seat)
        label = f"{theme.PLAYER_SYMBOLS[seat]} {shown_name(name)}"
        ui.text(row._replace(width=row.width * 0.45), label, 15, theme.player_tint(game, seat), bold=True)
        if share is not None:
            ui.text(row, tr("Accuracy {share} %", share=round(100 * share)), 15, align=RIGHT)
        top += _ROW
    graph = Rect(area.x, top + 20, area.width, _GRAPH_HEIGHT)
    _draw_graph(ui, graph, analysis, showing)
    caption = Rect(area.x, graph.bottom + 2, area.width, 16)
    if analysis.share_done < 1:
        ui.box(caption._replace(width=caption.width * analysis.share_done), theme.HOVER, 4)
        ui.text(caption, tr("Analysing… {share} %", share=round(100 * analysis.share_done)), 12, align=MIDDLE)
    else:
        ui.text(caption, tr("Lines: each player’s chance of winning."), 12, theme.FAINT, MIDDLE)
    if ui.pointer and graph.holds(ui.pointer) and LEFT_BUTTON in ui.input.pressed and analysis.spans:
        return caption.bottom, int((ui.pointer[0] - graph.x) / graph.width * len(analysis.spans))
    return caption.bottom, None


def draw_verdict(ui: Ui, area: Rect, remark: Remark | None, shown: int) -> int:
    """`shown` is the index of the better turn that is on the table. Returns the one that is chosen now."""
    if not remark:
        ui.paragraph(area, tr("Thinking…"), 15, theme.FAINT)
        return shown
    sign, tint = ERROR_MARKS.get(remark.grade, ("", theme.SAFE if remark.loss is not None else theme.FAINT))
    ui.text(area._replace(height=26), f"{grade_names()[remark.grade]} {sign}", 20, tint, bold=True)
    parts = [(why(remark), theme.INK)]
    if remark.better_turns:
        parts.append((tr("Better:") + " " + advice_words(remark.better_turns[shown]), theme.SAFE))
        area = area._replace(height=area.height - _CHOICE_HEIGHT - 4)
        labels = [
            f"{number}: {round(100 * turn.evaluation.win_chance)} %"
            for number, turn in enumerate(remark.better_turns, 1)
        ]
        row = Rect(area.x, area.bottom + 4, area.width, _CHOICE_HEIGHT)
        caption, choices = row.split(1, 3)
        ui.text(caption, tr("Best moves"), 13, theme.FAINT)
        for index, (label, rect) in enumerate(zip(labels, choices.split(1, 1, 1, gap=4), strict=False)):
            if ui.button(rect, label, index == shown, 13):
                shown = index
    size = next(
        (
            size
            for size in (15, 13, 11)
            if sum(ui.paragraph_height(w, area.width, size) + 6 for w, _ in parts) < area.height - 28
        ),
        10,
    )
    top = area.y + 28
    for words, ink in parts:
        ui.paragraph(area._replace(y=top), words, size, ink)
        top += ui.paragraph_height(words, area.width, size) + 6
    return shown


def _draw_graph(ui: Ui, graph: Rect, analysis: Analysis, showing: int) -> None:
    game = analysis.record.setup.scene.game
    step = graph.width / max(1, len(analysis.spans))
    remarks = dict(sorted(analysis.remarks.items()))
    ui.box(graph, theme.WELL, 4)
    ui.box(Rect(graph.x + max(0, showing) * step, graph.y, max(2, step), graph.height), theme.HOVER, 0)
    ui.box(Rect(graph.x, graph.y + graph.height / 2, graph.width, 1), theme.HOVER, 0)
    last_sign_x = -_SIGN_WIDTH
    for turn, remark in remarks.items():
        x = graph.x + (turn + 0.5) * step
        if remark.grade in ERROR_MARKS and x > last_sign_x + _SIGN_WIDTH:
            sign, ink = ERROR_MARKS[remark.grade]
            last_sign_x = x
            ui.text(Rect(x - 9, graph.y - 16, 18, 16), sign, 12, ink, MIDDLE, True)
    plot = graph.inset(0, 2)
    for seat in range(len(game.players)) if game and len(remarks) > 1 else ():
        assert game
        line = [
            (plot.x + (turn + 0.5) * step, plot.bottom - plot.height * remark.win_chances[seat])
            for turn, remark in remarks.items()
        ]
        ui.figure(line, theme.player_tint(game, seat), 2)
