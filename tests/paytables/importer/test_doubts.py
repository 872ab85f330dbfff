"""A table is read rightly or asked about. A warning never stands in for a lost pay."""

import io
import json
import re

import openpyxl
import pytest

from tests.paytables.importer.test_read import FIVE, NAMES, ONE, PAYS, ROWS, each, per_coin
from tests.paytables.importer.writers import workbook
from trainer.errors import InputError
from trainer.paytables.importer.likeness import top_pays
from trainer.paytables.importer.read import preview, read
from trainer.paytables.importer.reading import Answers
from trainer.paytables.library import library_game
from trainer.rules.lines import parse_line

SHORT = "RF 800, SF 50, 4K 25, FH 9, FL 6, ST 4, 3K 3, 2P 2, "
NO_PAIR = ONE.replace("Jacks or Better 1\n", "")
BONUS = ONE.replace("Four of a Kind 25", "Four Aces 80\nFour 2-4 40\nFour 5-K 25")
SENTENCE = ", ".join(f"{name} pays {pay}" for name, pay in ROWS[::-1])
AWARDS = [2, 2, 2, 12, 11, 7, 4, 3, 2]


def program(form, opening=""):
    rows = (form.format(key=n.upper().replace(" ", "_"), name=n, pay=p) for n, p in ROWS)
    return "\n".join([opening, *rows])


@pytest.mark.parametrize(
    "text",
    [
        *(f"{SHORT}{pair} 1" for pair in ("JJ", "Js", "Jacks", "J-A", "JoB+")),
        SHORT.replace("FL", "F").replace("ST", "S") + "JJ 1",
        *(f"{opening} {SENTENCE}." for opening in ("In this bar", "Here", "In 9/6 Jacks")),
        *(
            ONE.replace("800", royal)
            for royal in (
                "250 (800 bei 5)",
                "250 (4.000 con 5 monedas)",
                "800 (5 coins) / 250 (1-4 coins)",
                "250 for 1-4 coins, 800 for 5 coins",
            )
        ),
        ONE.replace("800", "250") + "\nAvec 5 pièces la quinte royale paie 4000.",
        ONE.replace("House 9", "House (3 + 2) 9"),
        *(f"{title}\n{FIVE}" for title in ("### 2.1 Jacks or Better", "Game 2 - Jacks or Better")),
        ONE + "\nThe full house still pays 45 with 5 coins, they say.",
        ONE + "\nA flush is 5 cards of one suit.",
        ONE + "\nA royal comes once in 40,000 hands.",
        ONE + "\nThe royal pays only 250 with fewer coins, mind you.",
        "// Full house pays 9, flush pays 6\n" + FIVE,
        program('Kind.{key}: ("{name}", {pay}),', "PRIZES = {"),
        program('{key}({pay}, "{name}"),', "enum Hand {"),
        program('{{ id: "{key}", label: "{name}", payout: {pay} }},', "const PAYS = ["),
        program("case Hand.{key}: return {pay};", "int pay(Hand hand) {"),
        program("private static final int {key} = {pay};", "public class Poker {"),
    ],
)
def test_an_ordinary_table_is_read_whole_with_at_most_one_warning(text):
    reading = read(text)
    assert (per_coin(reading), reading.warnings[1:]) == (PAYS, ())
    assert not re.search(r"[{=\[]", reading.game.name)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SHORT + "ZZ 1", "ZZ 1"),
        ("XX" + SHORT[2:] + "JJ 1", "XX 800"),
        (ONE.replace("800", "250 (800 on Fridays)"), "Row 1"),
        (ONE.replace("800", "800 (1600 in spades with max bet)"), "Row 1"),
        (ONE.replace("House 9", "House 9 (was 10)"), "Row 4"),
        (ONE.replace("Kind 25", "Kind 25 (aces 80)"), "aces 80"),
        (ONE.replace("800", "250") + "\nThe top prize becomes 4,000 at the top stake", "Row 11"),
        (NO_PAIR + "\nBuben oder besser zahlt an diesem Automaten genau 1 Einsatz", "Row 10"),
        (NO_PAIR + "\nA pair of jacks or better merely returns the wager.", "Row 10"),
        (ONE + "\nFour of a kind pays 80 if they are aces.", "Row 11"),
        (each("{1} for {0},").replace("\n", " ").replace("Jacks or Better", "Zq"), "Row 1"),
        ("Ultimate X\n" + ONE.replace("Jacks", "Tens"), "Row 1.*known only for"),
        ("Bar top\nRoyal Flush lots", "Row 2"),
        ("800/51/400/160/160/80/50/9/5/4/3/1/1", "Double Double Bonus or"),
        (ONE.replace("800", "250 (800 ved maks)"), "Row 1"),
        (ONE.replace("800", "800 (doubled with 5 coins)"), "Row 1"),
        *(
            (table + row, row.strip())
            for table in (NO_PAIR, FIVE.replace("Flush\t6\t12\t18\t24\t30\n", ""))
            for row in ("Coins 1", "\nCoins 1", "Win 80", "\nWin 80", "Win 20")
        ),
        *(
            (f"{ONE}\n{prose}", "Row 11")
            for prose in (
                "the full house now pays 8",
                "On weekends the flush is cut to 5.",
                "It is now 8 for a full house, so they say.",
                "The royal flush is up to 1000 today.",
            )
        ),
        ("Bar top\nHand;Pays", "Row 2.*no pay lines under it"),
        ("Bar top\nPays\n800\n50\n25", "Row 3.*no line"),
    ],
)
def test_a_number_that_may_be_a_pay_is_a_question_that_names_its_row(text, words):
    with pytest.raises(InputError, match=words):
        read(text)


@pytest.mark.parametrize(
    ("pays", "game_id"),
    [
        ("800/50/400/160/160/80/50/9/5/4/3/1/1", "double-double-bonus-9-5"),
        ("800/50/400/160/160/80/50/7/5/4/3/1/1", "double-double-bonus-7-5"),
    ],
)
def test_a_list_that_fits_one_game_and_a_variant_is_read_as_the_game_with_a_warning(pays, game_id):
    reading, game = read(pays), library_game(game_id)
    assert top_pays(reading.game) == top_pays(game)
    assert [text.endswith(f"those of {game.family}.") for text in reading.warnings] == [True]


def test_a_run_of_multipliers_is_not_taken_for_four_fours():
    rows = (f"{n} {p} {a}x {a}x {a}x" for (n, p), a in zip(ROWS, AWARDS, strict=True))
    reading = read("\n".join(["Hand Pays 3-play 5-play 10-play", *rows]))
    earned = frozenset(zip(map(parse_line, NAMES), AWARDS, strict=True))
    assert reading.game.feature.tables == ((3, earned), (5, earned), (10, earned))


def test_a_question_about_unused_words_is_settled_by_picking_the_line_or_ignoring_the_row():
    text = NO_PAIR.replace("House 9", "House 9 (was 10)") + "\nOpen until 3 on most of the nights"
    house, hours = (e for e in preview(text, "", Answers()).entries if e.question)
    found = preview(text, "", Answers({house.key: house.line, hours.key: None}))
    assert (found.questions, per_coin(found.reading)) == ((), PAYS[:-1])


def test_an_unknown_line_among_others_in_a_row_can_be_picked(jacks):
    (asked,) = (e for e in preview(SHORT + "ZZ 1", "", Answers()).entries if e.question)
    assert preview(SHORT + "ZZ 1", "", Answers({asked.key: jacks.lines[-1]})).reading.game == jacks


def test_the_window_asks_what_five_coins_pay_for_a_royal_of_250():
    text = ONE.replace("800", "250")
    (asked,) = (entry for entry in preview(text, "", Answers()).entries if entry.question)
    found = {words: preview(text, "", answers) for words, answers in asked.choices.items()}
    assert {words: (f.questions, f.reading.game.pays[0]) for words, f in found.items()} == {
        "Five coins pay 4,000": ((), (250, 500, 750, 1000, 4000)),
        "Five coins pay 1,250": ((), (250, 500, 750, 1000, 1250)),
    }


@pytest.mark.parametrize(
    "keys",
    [
        "four_aces_with_2_3_4 four_2s_3s_4s_with_a_thru_4 four_aces four_2s_3s_4s four_5s_thru_k",
        "fourAcesWith234 four234WithA234 fourAces four234 four5ToK",
        "fouraceswith234 four234witha234 fouraces four234 four5k",
        "quad_aces_kicker quad_2_4_kicker quad_aces quad_2_4 quad_5_k",
    ],
)
def test_a_programs_names_for_the_fours_are_read(keys):
    keys = [*NAMES[:2], *keys.split(), *NAMES[3:]]
    pays = [800, 50, 400, 160, 160, 80, 50, 9, 6, 4, 3, 1, 1]
    game = read(json.dumps(dict(zip(keys, pays, strict=True)), indent=1)).game
    assert top_pays(game) == top_pays(library_game("double-double-bonus-9-6"))


@pytest.mark.parametrize("second", [BONUS, "\nBonus Poker\n" + BONUS])
def test_the_first_of_several_games_is_read_with_one_warning(second):
    reading = read("Jacks or Better\n" + ONE + second)
    assert per_coin(reading) == PAYS
    assert ["two tables" in warning for warning in reading.warnings] == [True]
    found = preview(ONE + second, "", Answers(table=1))
    assert top_pays(found.reading.game)[parse_line("four aces")] == 80


@pytest.mark.parametrize("bets", [(200, 300, 400, 500, 1000), (125, 100, 75, 50, 25)])
@pytest.mark.parametrize("form", ["{}", "{:,}", "${:,.2f}"])
@pytest.mark.parametrize("is_headed", [True, False])
def test_columns_in_money_are_read_by_their_proportions(bets, form, is_headed):
    rows = [("Bet", 1), *ROWS] if is_headed else ROWS
    text = "\n".join("\t".join([n, *(form.format(p * bet) for bet in bets)]) for n, p in rows)
    assert list(top_pays(read(text).game).values()) == PAYS


@pytest.mark.parametrize(
    ("heading", "form"),
    [
        ("Hand\tMultiplier\tPays", "{award}\t{one}"),
        ("Hand\tNext hand\t10 coins\t5 coins\t1 coin", "{award}x\t{five}\t{five}\t{one}"),
    ],
)
def test_ultimate_x_columns_may_come_in_reverse(heading, form):
    rows = (
        f"{name}\t" + form.format(award=award, one=pay, five=5 * pay)
        for (name, pay), award in zip(ROWS, AWARDS, strict=True)
    )
    reading = read("\n".join([heading, *rows]))
    earned = frozenset(zip(map(parse_line, NAMES), AWARDS, strict=True))
    assert (per_coin(reading), reading.game.feature.tables) == (PAYS, ((10, earned),))


@pytest.mark.parametrize(
    ("text", "bet"),
    [
        ("Super Times Pay 9/6 Jacks\n" + ONE, 6),
        ("STP\nJacks or Better\n" + FIVE, 6),
        ("Hot Roll\nHand\t1\t2\t3\t4\t5\t10\n" + re.sub(r"(\d+)\n", r"\1\t\1\n", FIVE), 10),
        ("Ultimate X Jacks or Better\n" + FIVE, 10),
        ("Home\nUltimate X\nHot Roll\nJacks or Better\n" + FIVE, 5),
    ],
)
def test_a_title_gives_its_feature_to_the_pasted_pays(text, bet, jacks):
    game = read(text).game
    assert (game.pays, game.bets[-1]) == (jacks.pays, bet)


def test_a_refusal_says_when_cells_are_merged():
    book = openpyxl.load_workbook(io.BytesIO(workbook([*map(list, ROWS)])))
    book.active.merge_cells("B8:B9")
    book.save(data := io.BytesIO())
    page = each("<tr><td>{}<td>{}").replace("<td>2\n", "<td rowspan=2>2").removesuffix("<td>1\n")
    for source in (data.getvalue(), page):
        with pytest.raises(InputError, match=r"Row 9.*merged cells"):
            read(source)


@pytest.mark.parametrize("digits", ["0.000.000", "0'800", "000,800.5"])
def test_digits_that_make_no_number_are_refused(digits):
    with pytest.raises(InputError, match="Row 1"):
        read(ONE.replace("800", digits))


def test_digits_of_another_script_keep_their_value():
    assert per_coin(read(ONE.replace("800", "\u0668\u0660\u0660"))) == PAYS


@pytest.mark.parametrize(
    "pays", ["800/50/80/40/25/6/5/4/3/2/1", "800/50/160/80/50/9/6/5/3/1/1", "1-2-3-4-5-6-25-50-800"]
)
def test_a_list_that_two_families_pay_exactly_is_asked_about(pays):
    with pytest.raises(InputError, match=r"could be .+ or .+"):
        read(pays)
