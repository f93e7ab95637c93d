"""Failures that are told to the user in a line, with no traceback."""


class KlusterError(Exception):
    """Something went wrong that the user can cure; the message says how."""


class BadInputError(KlusterError):
    """A flag or a file is malformed."""


class IllegalMoveError(BadInputError):
    """A well-formed command that the rules forbid."""
