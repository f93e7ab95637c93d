"""The studies behind the manual's figures. Run one with `python -m tests.studies.NAME`."""
