import io
import json
import re

import pytest

from tests.strategy.charts.reading.support import case_text
from tests.strategy.charts.support import PAIR, chart_of, searched
from trainer.app.charts import keep_chart
from trainer.rules.spot import Spot
from trainer.strategy.charts.chart_set import ChartSet


@pytest.fixture
def kept(jacks):
    keep_chart(ChartSet((chart_of(PAIR),)), "Mine", Spot(jacks, 5))


def test_json_gives_the_return_the_loss_and_examples_that_play_on_their_lines(run, tmp_path):
    status, output, _ = run("chart", "-g", "FPDW", "--json")
    chart = json.loads(output)
    assert status == 0
    assert chart["return"] + chart["loss"] == pytest.approx(1.007620, abs=1e-6)
    hands = tmp_path / "hands.txt"
    hands.write_text("\n".join(" ".join(line["example"]) for line in chart["lines"]))
    assert run("chart", "-g", "FPDW", "--play", hands)[1].splitlines() == [
        f"{line['mask']} {number}" for number, line in enumerate(chart["lines"], start=1)
    ]


def test_hands_are_played_from_standard_input(run, kept, monkeypatch):
    hands = io.BytesIO("\ufeff2c 9♥ 4d 9s Kc\r\n\r\n2c 4d 6h 8s Tc\r\n".encode())
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(hands))
    assert run("chart", "--kept", "--play", "-")[:2] == (0, "10 1\n0 2\n")


@pytest.mark.parametrize(
    ("name", "start"), [("a.txt", "Jacks or Better"), ("a.HTML", "<!doctype"), ("a.json", "{")]
)
def test_the_suffix_chooses_the_kind_of_file(run, kept, tmp_path, name, start):
    assert run("chart", "--kept", "-o", tmp_path / name)[0] == 0
    content = (tmp_path / name).read_text(encoding="utf-8")
    assert content.startswith(start)
    assert "Any pair" in content


def test_a_simple_chart_is_a_pdf_of_one_page(run, qapp, deuces, tmp_path):
    keep_chart(ChartSet((searched(deuces).chart,)), "Simple", Spot(deuces, 5))
    assert run("chart", "-g", "FPDW", "--kept", "-o", tmp_path / "a.pdf")[0] == 0
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "a.pdf").read_bytes())) == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--lines 0", "1 to 150 lines"),
        ("--level easy", "easy"),
        ("-o chart.doc", ".pdf"),
        ("--card wallet", "-o"),
        ("--card wallet -o a.png", ".pdf"),
        ("--card phone -o a.pdf", ".png"),
        ("--bands 20", "no bands"),
        ("--strike 2", "no strike"),
        ("-o missing/chart.txt", "missing"),
        ("--play absent.txt", "absent.txt"),
        ("--play hands.txt", "Line 2"),
        ("--kept", "no chart"),
        ("--kept --lines 9", "--lines"),
        ("--like NSUD", "deuces wild"),
        ("--like nothing-of-the-kind", "nothing-of-the-kind"),
        ("--like NSUD --kept", "Give one"),
        ("--from hands.txt --level basic", "--level"),
        ("--from absent.txt", "absent.txt"),
        ("--from hands.txt --play hands.txt", "same input"),
        ("--changes 3", "--like"),
        ("--kept --changes -1", "--changes"),
        ("--moving", "--meter"),
    ],
)
def test_bad_input_is_refused_with_its_cause(run, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hands.txt").write_text("2c 3c 4c 5c 6c\nAh Ah 2c 3c 4c\n")
    status, output, errors = run("chart", *arguments.split())
    assert (status, output) == (2, "")
    assert cause in errors


def test_ultimate_x_gives_the_chart_for_the_sum_and_the_return_of_all_bands(run):
    game = ("chart", "-g", "ultimate-x-double-double-bonus-9-6")
    low, high = (json.loads(run(*game, "--json", "--multipliers", n)[1]) for n in ("10", "90"))
    assert (low["bands"][0][0], low["bands"][-1][1], low["exact"]) == (10, 120, None)
    assert (low["return"], low["bands"]) == (high["return"], high["bands"])
    assert [low["lines"], high["lines"]] == [chart["lines"] for chart in low["charts"][::2]]
    assert low["lines"] != high["lines"]
    text = run(*game)[1]
    assert text.count("== Sums") == text.count("What differs most") == 3


def test_a_wallet_card_is_one_page_and_a_phone_gets_a_picture(run, qapp, deuces, tmp_path):
    keep_chart(ChartSet((searched(deuces).chart,)), "Easy", Spot(deuces, 5))
    for options in (("--card", "wallet", "-o", tmp_path / "a.pdf"), ("-o", tmp_path / "a.png")):
        assert run("chart", "-g", "FPDW", "--kept", "--shorthand", *options)[0] == 0
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "a.pdf").read_bytes())) == 1
    assert (tmp_path / "a.png").read_bytes()[16:20] == (1080).to_bytes(4)


DOUBLE_DOUBLE = ("-g", "double-double-bonus-9-6")


@pytest.fixture
def card(tmp_path):
    (path := tmp_path / "card.txt").write_text(case_text("jacks-in-words.txt"), encoding="utf-8")
    return path


def data_of(run, *arguments):
    status, output, errors = run("chart", *arguments, "--json")
    assert status == 0, errors
    return json.loads(output)


def test_a_chart_from_standard_input_is_priced_in_the_game_given(run, card, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(card.read_bytes())))
    chart = data_of(run, "--from", "-", *DOUBLE_DOUBLE)
    assert chart["return"] == pytest.approx(0.985369644, abs=2e-5)
    assert (len(chart["lines"]), "warnings" in chart, "changes" in chart) == (16, True, False)


def test_changes_add_up_and_are_played_saved_and_kept(run, card, tmp_path):
    saved, hands = tmp_path / "changed.json", tmp_path / "hands.txt"
    options = ("--from", card, *DOUBLE_DOUBLE, "--changes", 2)
    chart = data_of(run, *options, "-o", saved, "--keep")
    gains = [change["gain"] for change in chart["changes"]]
    assert (len(gains), chart["start_return"] + sum(gains)) == (2, pytest.approx(chart["return"]))
    assert json.loads(saved.read_text(encoding="utf-8")) == chart
    for source in (("--from", saved), ("--kept",)):
        assert data_of(run, *source, *DOUBLE_DOUBLE)["exact"] == chart["exact"]
    hands.write_text(" ".join(chart["changes"][0]["example"]))
    assert run("chart", *options, "--play", hands)[1] == f"{chart['changes'][0]['mask']} 5\n"
    assert len(re.findall(r"^ *\d+\* ", run("chart", "--kept", *DOUBLE_DOUBLE)[1], re.M)) == 2


def test_like_takes_the_chart_kept_for_that_game_or_else_its_easy_one(run, card):
    like = ("--like", "9/6 JoB", *DOUBLE_DOUBLE)
    easy = [line["text"] for line in data_of(run)["lines"]]
    assert [line["text"] for line in data_of(run, *like)["lines"]] == easy
    run("chart", "--from", card, "--keep")
    chart = data_of(run, *like)
    assert chart["return"] == pytest.approx(0.985369644, abs=2e-5)
    assert any("Three aces" in warning for warning in chart["warnings"])


@pytest.mark.parametrize("name", ["changed.txt", "changed.html"])
def test_a_card_with_its_changes_listed_reads_back_to_the_same_return(run, card, tmp_path, name):
    chart = data_of(run, "--from", card, *DOUBLE_DOUBLE, "--changes", 2, "-o", tmp_path / name)
    assert data_of(run, "--from", tmp_path / name, *DOUBLE_DOUBLE)["exact"] == chart["exact"]


def test_a_row_that_is_no_hold_is_named_and_nothing_is_kept_or_saved(run, tmp_path):
    (path := tmp_path / "lucky.txt").write_text(case_text("a-line-that-is-no-hold.txt"))
    status, _, errors = run("chart", "--from", path, "--keep", "-o", tmp_path / "a.txt")
    assert (status, "lucky" in errors, (tmp_path / "a.txt").exists()) == (2, True, False)
    assert run("chart", "--kept")[0] == 2


def test_a_moving_card_plays_a_hand_by_the_amount_on_the_meter(run, tmp_path):
    (hands := tmp_path / "hands.txt").write_text("Ks Qs Js Kd 8h")
    low, high = (("-g", "8/5 JoB", "--moving", "--meter", f"royal flush={n}") for n in (4100, 7000))
    assert run("chart", *low, "--play", hands)[1].split()[0] == str(0b01001)
    assert run("chart", *high, "--play", hands)[1].split()[0] == str(0b00111)
    assert data_of(run, *high)["meter"]["break_even"] == 8666
    assert "From $1," in run("chart", *high)[1]


def test_a_chart_kept_under_a_meter_belongs_to_the_game(run, card):
    run("chart", "--from", card, "--meter", "royal flush=9500", "--keep")
    assert data_of(run, "--kept")["warnings"] == []
