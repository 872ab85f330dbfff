"""The one exception that means "the user's input is wrong"."""


class InputError(ValueError):
    """Bad input. The message names the cause and is fit to show to a player as it is."""


class InputTypeError(InputError, TypeError):
    """A script gave the wrong kind of thing."""


def quoted(text: str, limit: int = 60) -> str:
    """A user's text for a message: in quotes, on one line, and cut short if it is long."""
    shown = " ".join("".join(c if c.isprintable() else " " for c in text[: limit * 4]).split())
    return f'"{shown}"' if len(shown) <= limit else f'"{shown[: limit - 1]}…"'
