"""The studies behind the manual's figures. Run one with `python -m tests.studies.NAME`."""

import os

# The commands do the same. On a busy machine, OpenBLAS's threads can make one picture take minutes to read.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
