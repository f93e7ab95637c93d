"""Some C libraries chatter on stderr, and this module silences them."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def muted_stderr() -> Iterator[None]:
    """Discard all that is written to the process's stderr, also by C code, while the block runs."""
    if sys.stderr is None:
        yield
        return
    sys.stderr.flush()
    original = os.dup(2)
    try:
        with Path(os.devnull).open("w") as sink:
            os.dup2(sink.fileno(), 2)
        yield
    finally:
        os.dup2(original, 2)
        os.close(original)
