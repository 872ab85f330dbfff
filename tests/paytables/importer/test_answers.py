"""What the importer cannot tell, the player can."""

import io

import openpyxl
import pytest

from tests.paytables.importer.test_read import FIVE, NAMES, ONE, PAYS, ROWS, each
from tests.paytables.importer.writers import workbook
from trainer.paytables.importer.likeness import top_pays
from trainer.paytables.importer.read import preview
from trainer.paytables.importer.reading import IGNORED, Answers
from trainer.paytables.library import library_game
from trainer.rules.cards import Deck
from trainer.rules.lines import parse_line

SPANISH = [
    "Escalera Real", "Escalera de Color", "4 iguales", "Casa llena", "Color", "Escalera", "Trío",
    "2 parejas", "Jotas o mejor",
]  # fmt: skip


def answered(source, lines):
    asked = [entry.key for entry in preview(source, "", Answers()).entries if entry.question]
    return preview(source, "", Answers(dict(zip(asked, lines, strict=True))))


@pytest.mark.parametrize(
    "text",
    [
        "".join(f"{name} {pay}\n" for name, pay in zip(SPANISH, PAYS, strict=True)),
        "".join(f"{name}\n{pay}\n" for name, pay in zip(SPANISH, PAYS, strict=True)),
        "\n".join([*SPANISH, *map(str, PAYS)]),
        "\t".join(SPANISH) + "\n" + "\t".join(map(str, PAYS)),
        "Mano;1 moneda;5 monedas\n"
        + "".join(f"{n};{min(p, 250)};{p * 5}\n" for n, p in zip(SPANISH, PAYS, strict=True)),
        "Triple Triple Deluxe " + "/".join(map(str, [801, *PAYS[1:]])),
    ],
)
def test_a_table_with_no_name_that_is_known_is_read_once_its_lines_are_picked(text, jacks):
    found = answered(text, jacks.lines)
    assert (found.questions, found.reading.game.lines) == ((), jacks.lines)
    assert list(top_pays(found.reading.game).values())[1:] == PAYS[1:]


def test_rows_that_are_asked_about_still_show_the_scale_of_the_columns():
    text = "Blatt\t1 Münze\t2 Münzen\t3 Münzen\t4 Münzen\t5 Münzen\n" + FIVE
    for name, spanish in zip(NAMES[:4:-1], SPANISH[:4:-1], strict=True):
        text = text.replace(f"\n{name}\t", f"\n{spanish}\t")
    game = preview(
        text.replace("Flush\t6\t12\t18\t24\t30", "Flush 5 10 15 20 25"), "Bar", Answers()
    ).reading.game
    assert (game.name, game.pays[0]) == ("Bar", (250, 500, 750, 1000, 4000))


def test_the_rows_that_are_understood_have_a_reading_while_one_is_asked_about(jacks):
    found = preview(ONE + "Blaze 7", "", Answers())
    assert (found.reading.game, len(found.questions)) == (jacks, 1)
    assert (answered(ONE + "Blaze 7", [None]).questions, found.reading.warnings) == ((), ())
    game = answered(ONE + "Blaze 70", [parse_line("four aces")]).reading.game
    assert top_pays(game)[parse_line("four aces")] == 70


def test_one_of_several_games_side_by_side_is_kept_by_ignoring_the_other():
    text = each("{0}\t{1}\t{1}").replace("9\t9", "9\t8")
    assert preview(text, "", Answers()).bets == (None, None)
    found = preview(text, "", Answers(bets={0: IGNORED}))
    assert (found.reading.game, found.bets) == (library_game("jacks-or-better-8-6"), (IGNORED, 1))


def test_the_bets_of_columns_can_be_given():
    text = each("{} {}", 5).replace("\n", " 0\n").replace("Better 5 0", "Better 5 5")
    game = preview(text, "", Answers(bets={0: 5, 1: 20})).reading.game
    assert (game.columns, game.pays[-1]) == ((5, 20), (5, 5))


@pytest.mark.parametrize(
    "source",
    [
        ONE + "\n" + ONE.replace("House 9", "House 8"),
        workbook(
            *(
                [[*row] for row in zip(NAMES, [*PAYS[:3], pay, *PAYS[4:]], strict=True)]
                for pay in (9, 8)
            )
        ),
    ],
    ids=["text", "workbook"],
)
def test_the_second_of_two_tables_can_be_picked(source):
    found = preview(source, "", Answers(table=1))
    assert (found.reading.game, len(found.tables)) == (library_game("jacks-or-better-8-6"), 2)


def test_the_wild_cards_can_be_picked():
    assert preview(FIVE, "", Answers(deck=Deck(None, 1))).reading.game.deck == Deck(None, 1)


def test_a_hidden_row_can_be_picked():
    book = openpyxl.load_workbook(io.BytesIO(workbook([["Four Aces", 80], *map(list, ROWS)])))
    book.active.row_dimensions[1].hidden = True
    book.save(data := io.BytesIO())
    line, key = parse_line("four aces"), ("Four Aces\t80", 0)
    assert line not in preview(data.getvalue(), "", Answers()).reading.game.lines
    assert top_pays(preview(data.getvalue(), "", Answers({key: line})).reading.game)[line] == 80
