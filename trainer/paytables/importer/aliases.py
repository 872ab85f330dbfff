"""The table of aliases, and the forms that put its words together, as regular expressions."""

import re
import tomllib
from functools import cache

from trainer.files import resource_dir

ALIASES, GRAMMAR, _REWRITES = (
    tomllib.loads((resource_dir() / "paytables" / "importer" / name).read_text(encoding="utf-8"))
    for name in ("aliases.toml", "forms.toml", "rewrites.toml")
)
#: Words also part where a capital follows a small letter, and before the x of "Flushx 6".
_CAPITAL = r"(?-i:(?<=[a-z])(?=[A-Z]))"
_PARTS = GRAMMAR["parts"] | {
    "space": r"\.? ?|[-_/]",
    "start": rf"(?<![^\W_])(?<!\d\.)(?<!\w')|{_CAPITAL}|(?-i:(?<=\d)(?=[A-Z][a-z]))",
    "end": rf"(?![^\W\d_]|'s)|(?<!\w)|(?=x ?\d)|{_CAPITAL}",
}


def either(aliases: list[str]) -> str:
    """A form for any of the aliases, the longest first."""
    parts = ("<space>".join(map(_word, alias.split())) for alias in aliases)
    return f"(?:{'|'.join(sorted(parts, key=len, reverse=True))})"


def _word(word: str) -> str:
    return either(ALIASES["words"][word[1:-1]]) if word[0] == "{" else re.escape(word)


@cache
def _expanded(form: str) -> str:
    def part(name: re.Match[str]) -> str:
        return _expanded(f"(?:{_PARTS.get(name[1]) or _word(f'{{{name[1]}}}') + '<end>'})")

    return re.sub(r"(?<!\?P)<([a-z_]+)>", part, form)


@cache
def pattern(form: str) -> re.Pattern[str]:
    """A regular expression in any case. `<name>` is a part, or any alias on that list."""
    return re.compile(_expanded(form), re.IGNORECASE)


def rewritten(name: str, text: str) -> str:
    """The text after each rewrite on that list, in turn."""
    for form, replacement in _REWRITES[name]:
        text = pattern(form).sub(replacement, text)
    return text


def has_word(name: str, text: str) -> bool:
    return bool(pattern(rf"\b<{name}>").search(text))


def other_words(text: str, *names: str) -> list[str]:
    """The words of a text that are on none of these lists."""
    known = "|".join(f"<{name}>" for name in names)
    return re.findall(r"[^\W\d_]+", pattern(rf"(?<![^\W\d_])(?:{known})").sub(" ", text))
