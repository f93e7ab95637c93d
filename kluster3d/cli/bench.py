"""The command `bench` prints the benchmarks' rows."""

import json
from collections.abc import Iterable
from dataclasses import asdict

from rich import box
from rich.console import Console
from rich.table import Table

from kluster3d.diagnostics.rows import Row
from kluster3d.formats.reports import BENCH_FORMAT


def print_rows(rows: Iterable[Row], as_json: bool) -> None:
    with Console(stderr=True).status("Measuring, for a few minutes…"):
        measured = list(rows)
    if as_json:
        entries = [asdict(row) | {"met": row.met} for row in measured]
        print(json.dumps({"format": BENCH_FORMAT, "rows": entries}))
        return
    table = Table("Work", "Measured", "Target", "Met", "Detail", box=box.SIMPLE)
    for row in measured:
        table.add_row(
            row.work,
            _figure(row),
            f"{row.bound} {row.target:,g}",
            {True: "yes", False: "NO", None: ""}[row.met],
            row.detail,
        )
    Console().print(table)


def _figure(row: Row) -> str:
    """Write a row's value to three significant digits, with no exponent, and with its unit."""
    if row.value is None:
        return "not measured"
    rounded = float(f"{row.value:.3g}")
    return f"{rounded:,.10g} {row.unit}"
