"""Text of any kind as rows of cells: plain, CSV, Markdown or HTML."""

import csv
import html
import re
import unicodedata
from collections.abc import Iterable, Sequence

from trainer.errors import InputError
from trainer.paytables.export import FEATURE_LABEL
from trainer.paytables.importer.aliases import pattern
from trainer.paytables.importer.reading import SourceRow

MAX_ROWS = 1000
TOO_LONG = "There is far more here than one paytable. Copy out just the table."
#: Looking for pay lines is slow in text that is full of near misses, so there is a limit to it.
_MAX_CHARACTERS, _LONGEST_ROW = 80_000, 6000
#: The fences of a Markdown code block, and the report under the table that `import` prints.
_SKIPPED = re.compile(
    r"(?m)^ {0,3}(?:`{3,}|~{3,}) ?[A-Za-z]*[ \t]*$"
    r"|^Return [\d,.]+% at \d+ coins?(?:\n.+){0,200}?\n(?:Not saved\.|Saved\. Play it with.*)$"
)
_LONG_CELL = re.compile(
    r'(?m)(?:^|(?<=[,;\t]))"(?![,;\t\n])(?:[^"\n]*+\n){1,3}[^"\n]*+"(?=[,;\t]|$).*'
)
_PUNCTUATION = str.maketrans(
    dict.fromkeys("\u2010\u2011\u2012–—―−", "-")
    | dict.fromkeys("‘’\u00b4\u02bc\u2032", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹†‡™®`\u200b\u200c\u200d\u200e\u200f\u2060\u00ad", "")
    | dict.fromkeys("│┃║¦", "|")
    | {"½": ".5"}
)
#: Rewrites that take out markup and ornament.
_CLEANING = [
    (re.compile(form), replacement)
    for form, replacement in (
        (r"\x1b\[[\d;]{0,20}m", ""),
        (r"\[([^][]{1,200})\]\([^()]{0,300}\)", r"\1"),
        (r"(?i)</?(b|i|p|br|em|strong|[ou]l|li) ?/?>", " "),
        (r"(?i)\[/?(table|t[rdh]|code|quote)\]|\[/[biu]\]|\[[biu]\](?=\w)", "\t"),
        (
            r"(?<=\w)\[\w\]|(?<=[a-z]) \[\d\](?=.*\d)|"
            r"\*+|\\(?=\W)|(?<!\w)_(?=\w)|(?<=[^\W_])_{1,2}(?!\w)|^__(?=\w)",
            "",
        ),
        (r"^\s*(?:[-+•·◦▪‣>]\s+|•|#+\s*(?!\d)|\d\d?[.)]\s+(?=\w.*[A-Za-z]))", ""),
        (r"(?<=\d),(?=\d[\d,]*\])|(?<=[\d\]}]),(?=[\"{])", ", "),
        (r"(?<=\w)\.\.(?=[JQKA](?![a-z]))", "-"),
        (r"(?:[.·•] ?){2,}|[-_=~]{2,}>?|[\u2500-\u259f]+|[|\t]", "\t"),
        (r"[^\S\t]+", " "),
        (r"^'(?=[\d=+@-])(?!.*'$)", ""),
    )
]


def text_rows(text: str) -> list[SourceRow]:
    if re.search(r"<(t[dh]|div|dd)[\s>]", text, re.IGNORECASE):
        text = _page_text(text)
    text = _SKIPPED.sub(lambda skipped: "\n" * skipped[0].count("\n"), text)
    # A quoted cell may run on to the next rows, and JSON may have all its records on one.
    text = _LONG_CELL.sub(lambda row: row[0].replace("\n", " ") + "\n" * row[0].count("\n"), text)
    text = re.sub(r"\}, ?\{", "},\n{", text)
    lines = re.split("[\n\x0b\x0c\x85\u2028\u2029]", text)
    if declared := re.fullmatch(r'"?sep=(.)"?', lines[0]):
        lines[0] = ""
    mark = declared[1] if declared else _delimiter(lines)
    return grid_rows((at, _cells(line, mark)) for at, line in enumerate(lines, start=1))


def grid_rows(grid: Iterable[tuple[int, Sequence[str]]]) -> list[SourceRow]:
    """Numbered rows of cells, cleaned, less those with nothing in them."""
    rows, size = list[SourceRow](), 0
    for number, cells in grid:
        size += (length := sum(map(len, cells)))
        if size > _MAX_CHARACTERS or length > _LONGEST_ROW or len(rows) > MAX_ROWS:
            raise InputError(TOO_LONG)
        parts = [part.strip() for cell in cells if cell for part in _clean(cell).split("\t")]
        if text := "\t".join(part for part in parts if re.search(r"[\w?]", part)):
            rows.append(SourceRow(number, text))
    return rows


def _clean(cell: str) -> str:
    if cell.startswith(FEATURE_LABEL):
        return cell
    text = unicodedata.normalize("NFKC", html.unescape(cell).translate(_PUNCTUATION))
    for form, replacement in _CLEANING:
        text = form.sub(replacement, text)
    text = text.strip()
    if re.fullmatch(r"\d{1,3}( \d{3}){2,}", text):
        return text.replace(" ", ",")
    return text[1:-1] if re.fullmatch(r"'.*'", text) else text


def _delimiter(lines: Sequence[str]) -> str:
    """The mark that parts the cells; a comma between two digits is no evidence of one."""
    filled = [line for line in lines if line.strip() and not line.startswith(FEATURE_LABEL)]
    enough = min(5, max(1, len(filled) * 0.5))
    if filled and filled[0].lstrip().startswith(("{", "[{", "[[")):  # JSON has no cells.
        return "\t"
    for mark in "\t|;":
        if sum(mark in line.strip() for line in filled) >= enough:
            return mark
    commas = [len(re.findall(r"(?<!\d),|,(?!\d)", line)) for line in filled]
    return "," if sum(map(bool, commas)) >= enough or max(commas, default=0) > 6 else "\t"


def _cells(line: str, mark: str) -> list[str]:
    if len(line) > _LONGEST_ROW * 2 or not line.strip(" \t,;"):
        return [line.strip(" \t,;")]
    if mark == "," and pattern("<one_cell>").match(line):
        return [line]
    if mark == "," and pattern("<spaced_cells>").match(line):
        return line.split(", ")
    if line.count('"') % 2:  # A stray quote swallows no cells.
        return line.split(mark)
    return next(csv.reader([line], delimiter=mark, skipinitialspace=True))


def _page_text(page: str) -> str:
    """A row for each block or table row, and a tab between cells."""
    page = re.sub(r"(?is)<(script|style)\b.*?(</\1>|$)|<!--.*?(-->|$)", "", page)
    page = re.sub(r"""<(/?\w+)(?:"[^"]*+"|'[^']*+'|[^<>"']++){0,99}+>""", r"<\1>", page)
    page = re.sub(r"(?i)\s+|<(span|sup)>", " ", page)
    blocks = r"(?i)</?(t(?:r|able|itle)|caption|h\d|p|br|div|li|d[dt]|pre|section)>"
    cells = r"(?i)<t[dh]\b.*?(?=</?t(?:[dhr]|able)\b|$)"
    page = re.sub(cells, lambda cell: "\t" + re.sub(blocks, " ", cell[0]), page)
    page = re.sub(r"<[/!?]?[A-Za-z][^<>]*>", "", re.sub(blocks, "\n", page))
    return "\n".join(filter(str.strip, page.split("\n")))
