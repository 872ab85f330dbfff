import json
from dataclasses import dataclass, field
from fractions import Fraction

import pytest

from trainer.errors import InputError
from trainer.storage import damage
from trainer.storage.documents import Document


@dataclass(frozen=True)
class Tip:
    to: str
    amount: Fraction
    tags: tuple[str, ...] = ()


@dataclass(frozen=True)
class Trip:
    nights: int = 1
    tips: list[Tip] = field(default_factory=list)
    rooms: dict[str, int] = field(default_factory=dict)


TIPS = [Tip('a "]}, \\ ♠ \ud800', Fraction(1, 3), ("x", "y")), Tip("b", Fraction(2), ("z",))]
TRIP = Trip(12, TIPS, {"Reno": 101, "Elko": 7})


@pytest.fixture
def document(home):
    stored = Document(home, "trip.json", Trip, 2)
    stored.write(TRIP)
    return stored


def kept(home, folder="damaged"):
    return [path.read_bytes() for path in (home / folder).iterdir()]


def test_a_document_comes_back_whole_and_a_missing_one_has_its_defaults(document, home):
    assert document.read() == TRIP
    document.delete()
    assert (document.read(), document.find(), damage.notices(home)) == (Trip(), None, [])


def test_a_file_cut_at_any_byte_gives_only_whole_entries_and_says_so(document, home, monkeypatch):
    monkeypatch.setattr(damage, "write_atomically", lambda *_: None)
    content = document.path.read_bytes().rstrip()
    for length in range(len(content)):
        document.path.write_bytes(content[:length])
        found = document.read()
        assert found.nights in (1, 12) and found.tips == TIPS[: len(found.tips)]
        assert found.rooms in ({}, TRIP.rooms)
        assert len(damage.found_here(home)) == length + 1
    assert found == TRIP


@pytest.mark.parametrize("content", [b"", b"[1]", b"\xff\xfe\0", b'{"format": "2"}', b"[" * 10**5])
def test_a_file_with_nothing_sound_in_it_is_kept_and_reported(document, home, content):
    document.path.write_bytes(content)
    assert document.read() == Trip()
    [notice] = damage.notices(home)
    assert notice.startswith("trip.json is damaged, so it cannot be used. The file is kept as ")
    assert kept(home) == [content]


def test_a_bad_value_costs_only_its_own_entry(document, home):
    text = document.path.read_text().replace('"1/3"', '"1/0"').replace("101", "true")
    document.path.write_text(text)
    assert document.read() == Trip(12, TIPS[1:], {"Elko": 7})


def test_a_damaged_file_is_reported_and_kept_even_if_it_is_replaced_unread(document, home):
    document.path.write_bytes(b"{")
    document.write(TRIP)
    assert (kept(home), len(damage.notices(home)), document.read()) == ([b"{"], 1, TRIP)


def test_a_damaged_file_that_cannot_be_copied_is_not_replaced(document, home):
    document.path.write_bytes(b"{")
    (home / "damaged").write_text("a file is in the way")
    with pytest.raises(InputError, match=r"trip\.json could not be saved"):
        document.write(TRIP)
    assert document.path.read_bytes() == b"{"


def test_a_notice_from_another_process_is_shown_until_it_is_dismissed(document, home, monkeypatch):
    document.path.write_bytes(b"{")
    document.read()
    monkeypatch.setattr(damage, "_is_dismissed", {})
    assert (len(damage.notices(home)), damage.found_here(home)) == (1, [])
    damage.dismiss(home)
    document.read()
    assert damage.notices(home) == []


def test_a_newer_file_is_read_but_never_changed(document, home):
    document.path.write_text(content := '{"format": 3, "nights": 4, "flights": 2}')
    assert document.read() == Trip(4)
    for change in (document.delete, lambda: document.write(TRIP)):
        with pytest.raises(InputError, match="newer"):
            change()
    assert document.path.read_text() == content and "newer" in damage.notices(home)[0]


def test_an_older_file_is_upgraded_once_and_a_copy_is_kept(document, home):
    document.path.write_bytes(content := b'{"format": 1, "days": 4}')
    upgrading = Document(home, "trip.json", Trip, 2, lambda _, old: {"nights": old["days"] - 1})
    assert upgrading.read() == upgrading.read() == Trip(3)
    assert json.loads(document.path.read_bytes())["format"] == 2
    assert (kept(home, "backups"), damage.notices(home)) == ([content], [])
