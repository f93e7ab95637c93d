import sys
from contextlib import closing
from pathlib import Path

import pytest

from kluster3d import cli
from kluster3d.runtime import error_log
from kluster3d.runtime.child_process import ChildProcess, ProcessFailedError
from kluster3d.runtime.error_log import log_file, report_of


def test_an_error_in_a_child_process_is_logged_and_its_parent_says_where():
    with closing(ChildProcess("builtins:len")) as child, pytest.raises(ProcessFailedError) as lost:
        child.receive(60)
    assert str(log_file()) in str(lost.value)
    assert "TypeError: object of type 'Parent' has no len()" in log_file().read_text()


def test_an_error_before_the_window_opens_is_shown_in_a_box_after_a_double_click(monkeypatch):
    boxes = []
    monkeypatch.setattr(cli, "load_cpp_runtime", lambda: 1 / 0)
    monkeypatch.setattr(cli, "show_alert", boxes.append)
    monkeypatch.setattr(sys, "stderr", None)
    with pytest.raises(SystemExit, match="1"):
        cli.main()
    assert boxes == [
        f"Unexpected error (ZeroDivisionError: division by zero). The details are in {log_file()}"
    ]
    logged = log_file().read_text()
    assert "in main" in logged
    assert str(Path(cli.__file__).parents[2]) not in logged


def test_a_log_that_cannot_be_written_does_not_hide_the_error():
    log_file().mkdir(parents=True)
    assert report_of(ValueError("odd")).startswith(
        "Unexpected error (ValueError: odd). It could not be logged"
    )


def test_a_long_log_is_set_aside(monkeypatch):
    monkeypatch.setattr(error_log, "_MOST_BYTES", 10)
    for words in ("first", "second"):
        report_of(ValueError(words))
    assert "first" in log_file().with_suffix(".old.log").read_text()
    assert "first" not in log_file().read_text()
