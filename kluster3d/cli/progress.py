"""Progress is a bar on stderr or, where that is a log and not a terminal, a line now and then."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from time import monotonic

from rich.console import Console
from rich.progress import Progress

_LOG_EVERY_S = 15


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[float], None]]:
    """Show progress while the block runs, and yield a function to call with the share that is done."""
    console = Console(stderr=True)
    logged_at = monotonic()
    bar = Progress(
        console=console,
        transient=True,
        redirect_stdout=False,
        speed_estimate_period=300,
    )
    task = bar.add_task(title, total=1)

    def show(share: float) -> None:
        nonlocal logged_at
        bar.update(task, completed=share)
        left_s = bar.tasks[0].time_remaining
        if not console.is_terminal and left_s and monotonic() > logged_at + _LOG_EVERY_S:
            print(f"{title}: {share:.0%}, {left_s // 60:.0f}:{left_s % 60:02.0f} left", file=sys.stderr)
            logged_at = monotonic()

    with bar if console.is_terminal else nullcontext():
        yield show
