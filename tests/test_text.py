import pytest

from trainer.text import decoded

TEXTS = ["J♥ Q♥ Q♠ K♦ A♥", 'name = "€1 Jacks"', "Café 9/5½", "ロイヤル 800"]


@pytest.mark.parametrize("text", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_unicode_is_read_as_it_was_written(text, encoding, line_end):
    assert decoded((text + line_end).encode(encoding)) == text + "\n"


def test_what_is_not_valid_utf_8_is_read_as_windows_1252():
    assert decoded("“€1” Café".encode("cp1252")) == "“€1” Café"


def test_an_empty_file_is_empty_text_and_a_picture_is_none():
    assert decoded(b"") == ""
    assert decoded(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0") is None
