from fractions import Fraction

from trainer import figures


def test_a_small_cost_is_never_rounded_to_nothing():
    assert [figures.cost(n) for n in (0, 4_000, 202_000, 1_250_000)] == [
        "$0.00",
        "0.4¢",
        "20¢",
        "$1.25",
    ]
    assert figures.cost(4_000, "€") == "€0.004"
    assert figures.bets(Fraction(1, 50_000)) == "0.00002"


def test_money_has_its_sign_before_its_symbol():
    assert figures.money(-1_234_500_000) == "−$1,234.50"
    assert figures.money(250_000, "£", signed=True) == "+£0.25"


def test_a_chance_reads_as_odds():
    chances = (Fraction(10, 403_906), Fraction(10, 47), 0)
    assert [figures.one_in(chance) for chance in chances] == ["1 in 40,391", "1 in 4.7", "never"]


def test_a_share_too_small_for_its_places_does_not_read_as_zero():
    shares = (0, Fraction(1, 10**9), 0.00000005, 0.0000001)
    shown = ["0.00000%", "<0.00001%", "<0.00001%", "0.00001%"]
    assert [figures.percent(share, 5) for share in shares] == shown
