"""Every library game, written as each kind of source writes it, is read back as itself."""

import pytest

from tests.paytables.importer.writers import BETS, EVERY_BET, FIVE_COINS, STYLES, table, workbook
from trainer.paytables.export import to_csv
from trainer.paytables.file_format import to_toml
from trainer.paytables.importer.likeness import plain_games
from trainer.paytables.importer.read import read
from trainer.paytables.library import library

PLAIN = [game for game in plain_games() if not game.special_royals]
KINDS = EVERY_BET | FIVE_COINS
ONE_OF_EACH_FAMILY = list({(game.deck, game.lines): game for game in PLAIN}.values())


def at_five_coins(game):
    return game.deck, game.lines, [pays[4] for pays in game.pays]


@pytest.mark.parametrize("kind", KINDS)
def test_every_game_is_read_from_each_kind_of_text(kind):
    for number, game in enumerate(ONE_OF_EACH_FAMILY, start=list(KINDS).index(kind)):
        reading = read(KINDS[kind](table(game, number % len(STYLES))))
        assert at_five_coins(reading.game) == at_five_coins(game), game.id
        assert reading.game == game or kind in FIVE_COINS, game.id
        assert reading.warnings == (), game.id


@pytest.mark.parametrize("kind", ["glass", "names then amounts", "name then numbers"])
def test_a_title_names_the_game_and_is_never_taken_for_a_line(kind):
    for game in ONE_OF_EACH_FAMILY:
        for title in (game.name, game.family):
            reading = read(f"{title}\n{KINDS[kind](table(game, 1))}")
            assert (reading.game.name, reading.warnings) == (title, ())
            assert at_five_coins(reading.game) == at_five_coins(game)


@pytest.mark.parametrize(
    "form",
    [
        "{name} {pay} to 1",
        "{name} ({pay})",
        "{name}-{pay}",
        "{name} - {top:,} coins",
        "{name} {top:,}",
        "{name}, {top}",
        "{pay} {name}",
        "{top} - {name}",
    ],
)
def test_a_pay_next_to_a_name_is_never_taken_for_a_rank(form):
    for game in ONE_OF_EACH_FAMILY:
        rows = [
            form.format(name=line.title, pay=int(pays[4] / 5), top=int(pays[4]))
            for line, pays in zip(game.lines, game.pays, strict=True)
        ]
        assert at_five_coins(read("\n".join(rows)).game) == at_five_coins(game), game.id


def test_every_family_is_read_from_a_workbook():
    for game in ONE_OF_EACH_FAMILY:
        rows = [[], [None, "Hand", *BETS], *([None, name, *pays] for name, pays in table(game, 2))]
        assert read(workbook(rows)).game == game


@pytest.mark.parametrize("write", [to_toml, to_csv])
def test_an_export_is_read_back_with_its_name(write):
    for game in library()[::4]:
        reading = read(write(game).encode())
        assert (reading.game, reading.game.name, reading.warnings) == (game, game.name, ())


@pytest.mark.parametrize(
    "write",
    [
        lambda game, pays: f"{game.family} {'/'.join(map(str, pays))}",
        lambda game, pays: f"{game.name}: {'-'.join(map(str, pays[::-1]))}",
        lambda game, pays: f"{game.family}\n{', '.join(f'{5 * pay:,}' for pay in pays)}",
        lambda game, pays: f"{game.family} {' '.join(map(str, sorted(pays)))}",
    ],
    ids=["high to low", "low to high", "five coins", "by size"],
)
def test_every_game_is_read_from_a_bare_list_of_pays(write):
    for game in PLAIN[::3]:
        text = write(game, [int(pays[4] / 5) for pays in game.pays])
        assert at_five_coins(read(text).game) == at_five_coins(game), text
