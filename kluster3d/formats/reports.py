"""These are the versions of the JSON that commands print, each of which states its own under `format`.

The program never reads a report back, so none has a migration. Their keys are public: a key may be added,
but to change or remove one takes a new version.
"""

RUN_FORMAT = 1  # the report of a game or a scene, which game/report.py writes
ANALYSIS_FORMAT = 1
BENCH_FORMAT = 1
DOCTOR_FORMAT = 1
RECORDS_FORMAT = 1
SELFPLAY_FORMAT = 1
