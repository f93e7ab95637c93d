"""The system's clipboard.

SDL reaches it only through its video subsystem, whose event loop would take the window's messages from Panda.
"""

import copykitten


def copy(text: str) -> bool:
    """Put the text on the clipboard, and tell whether that worked."""
    try:
        copykitten.copy(text)
    except copykitten.CopykittenError:  # another program has it open
        return False
    return True


def paste() -> str:
    """Give the clipboard's text, which is empty if it holds nothing, or something else."""
    try:
        return copykitten.paste()
    except copykitten.CopykittenError:
        return ""
