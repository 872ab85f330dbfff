from fractions import Fraction

import pytest

from trainer.errors import InputError
from trainer.lab.outcome_file import EXAMPLES, load_example, load_table, read_table, save_table
from trainer.lab.outcomes import Outcome, OutcomeTable, work_out

SAMPLE = """format = 1
[values]
E = 1e-7
[[outcomes]]
name = "Café"
chance = 0.1
profit = 30
[[outcomes]]
chance = "90%"
profit = "E"
"""


@pytest.mark.parametrize("name", EXAMPLES)
def test_a_saved_example_opens_unchanged(name, tmp_path):
    save_table(load_example(name), tmp_path / "a.toml")
    assert load_table(tmp_path / "a.toml") == load_example(name)


def test_unfinished_work_and_odd_text_survive_saving(tmp_path):
    odd = OutcomeTable((Outcome('"<b>\\e\x1b\n', "1 +", ""),), {"größe": "", "a b": "1"}, "π")
    save_table(odd, tmp_path / "a.toml")
    assert load_table(tmp_path / "a.toml") == odd


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_files_from_any_editor_are_read_with_exact_decimals(encoding, newline):
    table = read_table(SAMPLE.replace("\n", newline).encode(encoding))
    assert table.outcomes[0].name == "Café"
    assert work_out(table).ev.number == Fraction("3.00000009")


def test_a_file_copied_with_its_code_fence_or_a_quoted_format_is_read():
    copied = "```toml\n" + SAMPLE.replace("format = 1", 'format = "1"') + "```\n"
    assert read_table(copied.encode()) == read_table(SAMPLE.encode())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1", "format = 2", "newer format"),
        ("format = 1", "format = true", "whole number"),
        ("0.1", "1/10", "line 6"),
        ("0.1", "nan", "finite"),
        ("0.1", "1e999999999", "finite"),
        ("0.1", "9" * 5000, "too long"),
        ("0.1", "[1]", "chance of outcome 1"),
        ("profit = 30", "proft = 30", "Outcome 1 has no profit"),
        ("[[outcomes]]", "[[outcome]]", "no outcomes"),
        ("[values]", '[values]\nunknown = "x"', "before"),
        ("profit", "\0", "not a text file"),
    ],
    ids=lambda text: ascii(text[:16]),
)
def test_a_bad_file_is_refused_with_its_cause(old, new, cause):
    with pytest.raises(InputError, match=cause):
        read_table(SAMPLE.replace(old, new).encode())


def test_a_path_that_cannot_be_used_is_refused(tmp_path):
    with pytest.raises(InputError, match="Cannot read"):
        load_table(tmp_path / "missing.toml")
    with pytest.raises(InputError, match="Cannot save"):
        save_table(load_example("coin"), tmp_path)
