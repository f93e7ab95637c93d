"""The sheets of a home printer, which give a photograph its scale and take a table at true size."""

from typing import Literal

Paper = Literal["a4", "letter"]

PAPERS_MM: dict[Paper, tuple[float, float]] = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
