"""The names of pay lines, as glasses, web pages and players word them."""

import re
from functools import lru_cache
from typing import NamedTuple

from trainer.rules.cards import ACE, DEUCE, JACK, RANK_PLURALS, RANK_WORDS, Rank, ranks_in
from trainer.rules.classify import ALL_RANKS, Category
from trainer.rules.importer.amounts import only_amounts
from trainer.rules.lines import Group, Line, group_line, pair_line, parse_line, parse_ranks

MAX_LENGTH = 100
_LOW_RANKS = 0b111


class Wording(NamedTuple):
    """A line, and what else its wording gives away."""

    line: Line
    #: The wild cards that it mentions, as "Royal with Deuces" and "Joker Royal" do.
    wild: Rank | None = None
    joker: bool = False
    #: It leaves something out: "Pair" has no rank, and "Royal" is not said to be natural.
    is_vague: bool = False
    #: A guess that was made in reading it, for a warning.
    caveat: str = ""

    @property
    def is_bare_pair(self) -> bool:
        return self.is_vague and self.line.kind is Group.PAIR_OR_BETTER


_RANK_WORD = "|".join([*RANK_PLURALS, *RANK_WORDS, "twos?"])
#: Rewrites, in order, that leave one spelling for each thing.
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"'", ""),
        (r"^w[ .]*(?=royal|rf\b)|\(w\)", " wild "),
        (r"^n[ .]*(?=royal)|\(n\)", " natural "),
        (r"\btrey", "three"),
        (r"^4d\b", "4 deuces"),
        (r"^([345])/k$", r"\1 kind"),
        (r"^(\w)\1{3} ?- ?(\w)\2{3}\b", r"4 \1-\2"),
        (r"^(?:pair\W+)?([tjqk])\1 ?- ?aa\b", r"pair \1-a"),
        (r"^joker ?(\+|&|and|plus|with) ?((4|four) deuces)$", r"\2 with joker"),
        (r"(royal.*)\((1 ?(-|to) ?4|5|five) (coins?|credits?)( bet| played)?\)", r"\1"),
        (r"(as )?(the )?\b(fifth|5th) card", "kicker"),
        (r"\((?=[2-9jqka]\b[^()]* kickers?\))", " with "),
        # "Four aces or four eights" says its count twice.
        (r"(?<=s)(,? or|,? and|,) (?:4|four) (?=[a-z]{4}|\ds)(?!with|kick|thr[uo])", r"\1 "),
        (r"\bw/?o(ut)?\b|\bw/ ?out\b", " without "),
        (r"\bw(?=[/.]|\b)[/.]?", " with "),
        (r"\+[ )]*$|(\bor|\band|&) (higher|up|above|more|greater|bett?e?r|btr)\b", " or better"),
        (r"\+|\bplus\b", " with "),
        (r"&", " and "),
        (r"/ ?(?=better)", " or "),
        # "With a 2, 3 or 4" has an article, where "with A, 2, 3, 4" and "with A 2 3 4" have an ace.
        # After "2-4" it is the ace either way: no machine leaves that out.
        (r"(?<=4)(s? +with +)a (?=2)", r"\1ace "),
        (r"\b(with|and|or) +a (?=\d(,|/| or |-| thr| kicker|$)|[b-z]{1,4}[a-z]{2}|[jqk],)", r"\1 "),
        (r"\b(thru|through|to)\b|\.\.", "-"),
        (r"[^\w-]+|_", " "),
        (r"\b(progressive|jackpot|max(imum)? (bet|coins?)|(all )?others?|regular|plain)\b", " "),
        (r"^ *(an?|the) (?!a\b)(?=[a-z]{3})", ""),
        (r"^ *any ", ""),
        (r"[ -]*\b(of[ -]*(a|one)?[ -]*)?(kinds?|knd)\b|[ -]*(ofa?kind|o ?a ?k|ok)\b", " kind"),
        (r"^ *([345])(k|kind)\b", r"\1 kind"),
        (r"(?<=kind) +any *$", ""),
        (r"^ *(quads?|quadruplets?|poker)\b", "4 kind"),
        (r"^ *quints?\b", "5 kind"),
        (r"^ *(trips|triples?|triplets?|set)\b", "3 kind"),
        (r"^ *five\b", "5"),
        (r"^ *four\b", "4"),
        (r"^ *three\b", "3"),
        (r"^ *two\b", "2"),
        (r"^ *([45]) ?[x×] ?|^ *([45])-(?=[a-z]{3})|^ *([45])(?=[a-z])", r"\1\2\3 "),
        (r"\b(dueces|ducks|twos)\b", "deuces"),
        (r"\b(fl|flsh|flushes)\b", "flush"),
        (r"\b(st|str|strt|strght|str8|straights)\b", "straight"),
        (r"(?<![a-z])(prs?|pairs)\b", "pair"),
        (r"\b(face|picture|court)( ?cards?|s)?\b", "j-k"),
        (r"(?<=[a-z]{3})-(?=(flush|house|pair|royal|or|better)\b)|(?<=\bor)-|(?<=^2)-(?=p)", " "),
        (r" *- *", "-"),
        (r"^[ -]+|[ -]+$", ""),
        (r" +", " "),
    )
]
_PLAIN = {
    Category.STRAIGHT_FLUSH: r"straight ?flush|s ?fl?|s flush|str?fl",
    Category.FULL_HOUSE: r"full( ?(house|hse))?|f ?h|f house|(full )?boat",
    Category.FLUSH: r"flush",
    Category.STRAIGHT: r"straight",
    Category.THREE_OF_A_KIND: r"3 (k|kind|of the same kind)( or better)?|toak",
    Category.TWO_PAIR: r"(2 ?p|2 ?pair|twopair)( or better)?",
    Category.FOUR_OF_A_KIND: r"foak",
}
_WILD_CARD = rf"(?:{_RANK_WORD}|2s?|jokers?|jkr|wilds?|wild ?cards?)"
_WILD_CARDS = rf"(?:an? |any |the )?(?:wild )?{_WILD_CARD}(?: (?:or |and )?{_WILD_CARD})?"
_ROYAL = re.compile(
    r"(?P<before>.*?) ?\b(?:(?P<short>[nwj]?)(?:r ?f|rsf)\b|(?:royals?|roy|ryl)"
    r"(?: ?(?:straight )?flush)?|r flush|royal(?= wild flush))[ -]?(?P<after>.*)"
)
_NATURAL = re.compile(rf"natural|nat|pure|(?:natural )?(?:no|without|non)[ -]{_WILD_CARDS}")
_WITH_WILDS = re.compile(rf"dirty|wild flush|(?:wild )?(?:with |using )?{_WILD_CARDS}(?: wild)?")
#: Words in brackets that would change a line's rule, and so cannot be passed over.
_CONDITION = re.compile(r"dealt|spade|heart|diamond|club|red\b|black|wild|only|except|s (full|up)")
_ROYAL_CONDITION = re.compile(r"sequential|revers|order")
#: Words in brackets that explain four or five of a kind, and name no ranks.
_OF_ONE_RANK = re.compile(r"(any )?\w+ (cards )?of (the )?(same|equal|one) \w+")
_SHORT_FORMS = {
    "wr": "wild royal", "nr": "natural royal", "jr": "joker royal", "4 d": "4 deuces",
    "5w": "5 wilds",
    "job": "jacks or better", "jb": "jacks or better", "tob": "tens or better",
    "kob": "kings or better", "kb": "kings or better", "aob": "aces or better",
    "j b": "jacks or better",
    "any pair": "deuces or better", "any royal": "wild royal", "any royal flush": "wild royal",
    "awak": "4 aces with 2-4",
}  # fmt: skip


@lru_cache(maxsize=4096)
def read_wording(text: str) -> Wording | None:
    """The line that the words stand for, or None if there is any doubt."""
    if len(text) > MAX_LENGTH:
        return None
    return _read(text) or _described(text)


def _described(text: str) -> Wording | None:
    """A name, then words in brackets that leave its rule as it is."""
    match = re.fullmatch(r"([^()]+)\(([^()]*[a-z][^()]*)\)", text.strip().lower())
    if not match or not (wording := _read(match[1])):
        return None
    aside, kind = match[2], wording.line.kind
    again = _read(aside)
    if again and (again.line == wording.line or (again.is_bare_pair and again.line.kind is kind)):
        return wording
    # "Flush (6 for 1)" has its pay in the brackets.
    if only_amounts(aside) or _CONDITION.search(aside):
        return None
    if "royal" in wording.line.name and _ROYAL_CONDITION.search(aside):
        return None
    ranks_matter = kind in (Category.FOUR_OF_A_KIND, Category.FIVE_OF_A_KIND, *Group)
    if ranks_matter and not _OF_ONE_RANK.fullmatch(aside):
        return None
    return wording._replace(caveat="the words in brackets were passed over")


def _read(text: str) -> Wording | None:
    words = " ".join(text.lower().split())
    words = _SHORT_FORMS.get(words, words)
    for pattern, replacement in _SPELLINGS:
        words = pattern.sub(replacement, words)
    words = _SHORT_FORMS.get(words, words)
    for category, spelling in _PLAIN.items():
        if re.fullmatch(spelling, words):
            return Wording(parse_line(category.value))
    return _royal(words) or _of_a_kind(words) or _pair(words)


def _royal(words: str) -> Wording | None:
    match = _ROYAL.fullmatch(words)
    if not match:
        return None
    short = {"n": "natural", "w": "wild", "j": "joker"}.get(match["short"] or "", "")
    said = [part for part in (match["before"], short, match["after"]) if part]
    if all(_NATURAL.fullmatch(part) for part in said):
        line = parse_line(Category.ROYAL_FLUSH.value)
    elif all(_WITH_WILDS.fullmatch(part) for part in said):
        line = parse_line(Category.WILD_ROYAL_FLUSH.value)
    else:
        return None
    named = re.search(rf"\b({_RANK_WORD}|2s?)\b", " ".join(said))
    wild = ranks_in(_ranks(named[1]))[0] if named else None
    if wild == ACE:  # "Royal Aces" is a game.
        return None
    return Wording(line, wild, bool(re.search("joker|jkr", words)), is_vague=not said)


def _of_a_kind(words: str) -> Wording | None:
    if repeated := re.fullmatch(r"([2-9tjqka])\1{3}(\1)?(?: ?([a2-9])\b)?( with .*)?", words):
        kicker = f" with {repeated[3]}" if repeated[3] else repeated[4] or ""
        words = f"{5 if repeated[2] else 4} {repeated[1]}s{kicker}"
    # In "9 Four of a Kind", the 9 is a pay.
    if (turned := re.fullmatch(r"(.+?)[ -](?:(4|four) kind|quads)", words)) and not (
        turned[1].isdigit()
    ):
        words = f"4 kind {turned[1]}"
    match = re.fullmatch(r"([45])( kind)?(?:[ -](?:of |in )?(.+))?", words)
    if not match or not (match[2] or match[3]):
        return None
    is_five, rest = match[1] == "5", match[3] or ""
    joker = bool(re.search("joker|jkr", rest))
    if not rest or (is_five and match[2] and re.fullmatch(f"with {_WILD_CARDS}|wild", rest)):
        category = Category.FIVE_OF_A_KIND if is_five else Category.FOUR_OF_A_KIND
        return Wording(parse_line(category.value), joker=joker)
    five_wilds = parse_line(Category.FIVE_WILDS.value)
    if is_five and re.fullmatch(r"wild(s| ?cards)?( 4 deuces (with|and) (a )?joker)?", rest):
        return Wording(five_wilds)
    if not is_five and re.fullmatch(r"wild(s| ?cards)", rest):
        return Wording(
            group_line(Group.FOUR, 1 << DEUCE), DEUCE, caveat="deuces were taken to be wild"
        )
    if (with_joker := re.fullmatch(r"(\w+) (with |and )?(a |the |1 )?(joker|jkr)", rest)) and (
        not is_five and _ranks(with_joker[1]) == 1 << DEUCE
    ):
        return Wording(five_wilds, DEUCE, joker=True)
    return _with_ranks(Group.FIVE if is_five else Group.FOUR, rest)


def _with_ranks(kind: Group, words: str) -> Wording | None:
    words = re.sub(
        r"^wild (?=deuces)| (no|without|(with )?(no|any))( a)? kickers?$|(?<=deuces) wild$",
        "",
        words,
    )
    words = re.sub(r" (without [-a2-4 or]+|(no|without)( a| the)? joker|with( any)?)$", "", words)
    if usual := re.fullmatch(r"(.+) with (?:a )?kickers?", words):
        ranks = _ranks(usual[1])
        if kind is not Group.FOUR or ranks not in (1 << ACE, _LOW_RANKS):
            return None
        line = group_line(kind, ranks, (_LOW_RANKS | 1 << ACE) ^ (ranks & 1 << ACE))
        return Wording(line, caveat="it names no kicker, so the usual ones were taken")
    plural = rf"(?:{'|'.join(RANK_PLURALS)}|\ws)"
    # "Four aces and a 2, 3 or 4" has kickers; "four aces and eights" has two ranks.
    parts = re.fullmatch(r"(.+?)[ -](?:with|kickers?) (.+)", words) or re.fullmatch(
        rf"(.*?\b{plural}) (?:and (?!.*s\b)|(?=.* kicker$))(?!.*\b{plural}\b)(.+)", words
    )
    if parts is None and re.fullmatch(r"(aces|deuces) (?!or )(?!.*s\b).*", words):
        return None  # "Four aces 2, 3, 4" could be either.
    ranks = _ranks(parts[1] if parts else words)
    kickers = ALL_RANKS
    if parts:
        kickers = _ranks(re.sub(r"\b(any|an|either|as a|kickers?|of)\b", " ", parts[2]))
        if ranks == 1 << ACE:  # In "four aces with a 2 3 4", the "a" can only be an article.
            kickers &= ~ranks
    if not ranks or not kickers or (kind is Group.FIVE and parts):
        return None
    if ranks == kickers == ALL_RANKS:
        return Wording(parse_line(f"{kind.value} of a kind"))
    return Wording(group_line(kind, ranks, kickers))


def _pair(words: str) -> Wording | None:
    if re.fullmatch(r"((1|one|high|hi) ?)?pair|[1h]p", words):
        return Wording(pair_line(JACK), is_vague=True)
    plurals = r"(tens|jacks|queens|kings|aces)"
    if words != "aces" and re.fullmatch(rf"{plurals}(( | or | and |-){plurals})*", words):
        words = f"pair {words}"
    match = re.fullmatch(
        r"(?P<pair>(?:(?:1|one|high|hi) )?pair[ -](?:of )?)?(?P<ranks>.+?)"
        r"(?P<after> pair)?(?P<better> or better)?(?: (?:1 |one )?pair)?",
        words,
    )
    if not match:
        return None
    doubled = re.fullmatch(r"([2-9tjqka]|10)\1", match["ranks"])
    ranks = _ranks(doubled[1] if doubled else match["ranks"])
    if not ranks or not (match["pair"] or match["after"] or match["better"] or words == "aa"):
        return None
    if match["better"] and re.match(r"\d+-", words):
        return None  # In "5 - Aces or Better", the 5 is a pay.
    line = pair_line(ranks_in(ranks)[0])
    if ranks == line.ranks or (match["better"] and ranks.bit_count() == 1):
        return Wording(line)
    if ranks.bit_count() == 1 and match["pair"]:
        return Wording(line, caveat="higher pairs were taken to pay the same")
    return None


def _ranks(words: str) -> int:
    """The mask for "2s 3s or 4s", "5s-kings" or "2-3-4"; 0 if the words are anything else."""
    mask = 0
    for item in words.split():
        if item in ("or", "and"):
            continue
        ends = [re.sub(r"^(\d+|[tjqka])s$", r"\1", end) for end in item.split("-")]
        if re.fullmatch(r"[a2-9]{3,4}|[jqka]{3,4}", item) and len(set(item)) == len(item):
            ends = list(item)
        if len(ends) == 2:
            # A range may be written downwards: "kings through fives".
            falling = 0 if ends[0] in ("a", "ace", "aces") else parse_ranks("-".join(ends[::-1]))
            found = parse_ranks("-".join(ends)) or falling
        else:
            found = parse_ranks(",".join(ends))
        if not found:
            return 0
        mask |= found
    return mask
