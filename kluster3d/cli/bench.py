"""Prints the benchmarks' rows."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from rich import box
from rich.console import Console
from rich.table import Table

from kluster3d.diagnostics.rows import Row


def print_rows(rows: Iterable[Row], as_json: bool) -> None:
    with Console(stderr=True).status("Measuring, for a few minutes…"):
        measured = list(rows)
    if as_json:
        print(json.dumps({"format": 1, "rows": [asdict(row) | {"met": row.met} for row in measured]}))
        return
    table = Table("Work", "Measured", "Target", "Met", "Detail", box=box.SIMPLE)
    for row in measured:
        figure = "not measured" if row.value is None else f"{float(f'{row.value:.3g}'):,.10g} {row.unit}"
        table.add_row(
            row.work,
            figure,
            f"{row.bound} {row.target:,g}",
            {True: "yes", False: "NO", None: ""}[row.met],
            row.detail,
        )
    Console().print(table)
