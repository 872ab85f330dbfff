"""The inner loop of the chart search: ruin part of a ranked list, rebuild it, keep it if better.

Losses are counted in integers and the budget is in entries read, so the result is the same on
every machine. `chart_records` describes the data, and `strategy.charts.search` sets the prices.
"""

import math
from collections.abc import Callable
from typing import Any, ParamSpec, TypeAlias, TypeVar, cast

import numpy as np
from numba.extending import register_jitable

from trainer.solver.jit import kernel

P = ParamSpec("P")
R = TypeVar("R")
Problem: TypeAlias = Any
Search: TypeAlias = Any

#: The columns of a rule. LINE is -1 for a free row; NEED is a mask of facts.
LINE, FAMILY, NEED, EITHER, LOWEST, COUNT, PARTS = range(7)
MAX_PARTS, LINE_WIDTH, FACTS, FAMILIES_PER_ATOM = 6, 3, 62, 12
RULE_WIDTH = PARTS + MAX_PARTS

#: The moves of a step, in the order that they are made. _MEND tries a new rule for a wrong deal.
#: A removed rule is tried a little lower, with other parts or facts, or as it was.
_REMOVE, _MEND, _LOWER, _REFIT, _RESTORE, _MEND_NEARBY, _PRUNE = range(7)
#: Each table below is drawn from evenly, so an entry's repeats are its odds.
_RULES_RUINED = (0, 1, 1, 1, 2, 2, 2, 3)
#: A step adds a _MEND or a _LOWER to its refits, leaves the refits out, or has them alone.
_STYLES = (_MEND, _MEND, _MEND, _LOWER, _RESTORE, _REFIT, _REFIT, _REFIT)
#: How a removed rule is varied before it is refitted, and how many lines down it starts.
_FLIP_TIE, _OTHER_PART, _OTHER_FAMILY, _DROP_FACTS, _UNCHANGED = range(5)
_VARIATIONS = np.repeat(np.arange(5), (3, 2, 3, 4, 12))
_SHIFTS = np.array([1, -1, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1])
#: What a refit does with a fact that the rule has: replaces it, adds an "and", or adds an "or".
_REPLACE, _AND, _OR = range(3)
_JOINS = (_REPLACE, _AND, _AND, _AND, _OR, _OR)
#: A recipe fits a rule's parts (P) and its facts (F) in turn.
_FIT_PARTS, _FIT_FACTS = b"PF"
_RECIPES = np.frombuffer(b"FP   FPFF FFP  P    PF   FP   F    FF   F    ", np.uint8).reshape(-1, 5)
#: A new rule draws from the first six recipes, and a refitted one from the last six.
_RECIPES_DRAWN, _PARTS_ONLY = 6, 3
#: One time in this many: most named sets are passed over; a rule must take another fact; a new
#: rule takes the lowest; the rule removed is one that errs; the next may be far off; no refit.
_PASS_OVER, _FORCE_FACT, _TAKE_LOWEST, _PICK_ERRING, _JUMP, _SKIP_REFIT = 4, 4, 4, 6, 4, 8
#: Tries at a changed deal and at a rule; tries at each late move; lines that are near or lower.
_DEAL_TRIES, _RULE_TRIES, _LATE_TRIES, _NEAR_LINES, _LOWER_LINES = 24, 6, 2, 2, 3
#: Wrong deals are weighed again this often, by their loss and by its square root in turn.
_STEPS_PER_WEIGHING = 32
#: Knuth's 64-bit linear congruential generator.
_MULTIPLIER, _INCREMENT, _RANDOM_BITS = 6364136223846793005, 1442695040888963407, 31
_WORST = -(1 << 62)


def _piece(function: Callable[P, R]) -> Callable[P, R]:
    """A function that allocates nothing, so that calls need not count references."""
    return cast(Callable[P, R], register_jitable(_nrt=False, error_model="numpy")(function))


@_piece
def _random(s: Search) -> Any:
    s.random = s.random * _MULTIPLIER + _INCREMENT
    return s.random >> 64 - _RANDOM_BITS & (1 << _RANDOM_BITS) - 1


@_piece
def _share(s: Search, whole: Any) -> Any:
    """A random number from 0 up to `whole`."""
    return int(_random(s) / (1 << _RANDOM_BITS) * whole)


@_piece
def _entry_count(p: Problem, atom: Any) -> Any:
    return np.int64(p.atom_starts[atom + 1]) - np.int64(p.atom_starts[atom])


@_piece
def _play(p: Problem, s: Search, row: Any, deal: Any) -> Any:
    """The place in a deal, from 1, of the entry that a rule takes; 0 if it takes none."""
    return s.plays[row * p.deal_count + deal]


@_piece
def _walk(p: Problem, s: Search, row: Any) -> Any:
    """List in `picked` the entry that a rule takes in each deal that it matches."""
    rule = s.rules[row]
    s.walk += 1
    walk, need, either, lowest, found = s.walk, rule[NEED], rule[EITHER], rule[LOWEST], 0
    for listed in range(rule[COUNT]):
        part = rule[PARTS + (rule[COUNT] - 1 - listed if lowest else listed)]
        first, stop = p.part_starts[part], p.part_starts[part + 1]
        for at in range(first, stop):
            atom = p.part_atoms[first + stop - 1 - at if lowest else at]
            s.work += 2 * _entry_count(p, atom) + 4
            for entry in range(p.atom_starts[atom], p.atom_starts[atom + 1]):
                met, deal = p.facts[entry] & need if need else 0, p.deals[entry]
                last = s.walked_in[deal]
                taken = (met != 0 if either else met == need) & (last != walk)
                s.walked_in[deal], s.picked[found] = walk if taken else last, entry
                found += taken
    return found


@_piece
def _mark(p: Problem, s: Search, row: Any, count: Any) -> None:
    """Fill in a rule's row of `plays` from the entries picked."""
    s.sizes[row], plays = count, s.plays[row * p.deal_count :]
    for deal in range(p.deal_count):
        plays[deal] = 0
    for at in range(count):
        plays[p.deals[s.picked[at]]] = p.places[s.picked[at]]
    s.work += p.deal_count // 32 + count


@_piece
def _first_line(s: Search, section: Any) -> Any:
    return s.rules[section - 1, LINE] + 1 if section else 0


@_piece
def _list_members(s: Search, start: Any, shift: Any) -> None:
    """Move the lines from `start` on by `shift`, then list each line's rules after their count."""
    s.lines += shift
    s.work += s.rows
    for line in range(s.lines):
        s.members[line, 0] = 0
    for row in range(s.rows):
        if s.rules[row, LINE] >= start:
            s.rules[row, LINE] += shift
        line = s.rules[row, LINE]
        if line >= 0:
            s.members[line, 0] += 1
            s.members[line, s.members[line, 0]] = row


@_piece
def _read(p: Problem, s: Search, deal: Any, line: Any, skipped: Any) -> tuple[Any, Any]:
    """Read the chart for a deal from a line down: the rule that plays it, and the cost."""
    owner, cost = -1, 0
    while owner < 0:
        for member in range(1, s.members[line, 0] + 1):
            row = s.members[line, member]
            place = _play(p, s, row, deal)
            if place and row != skipped:
                loss = p.deal_losses[p.deal_starts[deal] + place - 1]
                if owner < 0:
                    owner, cost = row, loss
                elif place != _play(p, s, owner, deal):
                    cost = max(cost, loss) + s.clash
        line += 1
        s.work += 2
    return owner, cost


@_piece
def _replay(p: Problem, s: Search, count: Any, line: Any, leaving: Any, most: Any) -> Any:
    """Read the picked deals again, as a rule has joined a line or the rule `leaving` leaves it.

    Returns the loss added. With a limit `most`, nothing changes, and passing it ends the count.
    """
    change = 0
    s.work += count
    for at in range(count):
        deal = np.int64(p.deals[s.picked[at]])
        now = s.rules[s.owners[deal], LINE]
        if now == line or (now > line and leaving == s.rows):
            owner, cost = _read(p, s, deal, line, leaving)
            change += cost - s.costs[deal]
            if most < 0:
                if s.logged_in[deal] != s.step:
                    s.logged_in[deal], s.log[s.logged], s.logged = s.step, deal, s.logged + 1
                    s.old_owners[deal], s.old_costs[deal] = s.owners[deal], s.costs[deal]
                s.owners[deal], s.costs[deal] = owner, cost
            elif change > most:
                break
    return change


@_piece
def _wordiness(p: Problem, s: Search, row: Any) -> Any:
    rule = s.rules[row]
    words = p.family_words[rule[FAMILY]] + rule[LOWEST] + 2 * rule[EITHER]
    for listed in range(rule[COUNT]):
        words += p.part_words[rule[PARTS + listed]]
    if rule[NEED]:
        for fact in range(FACTS):
            words += p.fact_words[rule[FAMILY], fact] * (rule[NEED] >> fact & 1)
    return words


@_piece
def _line_price(s: Search, number: Any) -> Any:
    return s.new_line + s.extra_line * (number > s.max_lines)


@_piece
def _remove(p: Problem, s: Search, row: Any, always: Any) -> Any:
    """Take a rule out, always or only if that pays. Returns the saving."""
    line = s.rules[row, LINE]
    alone = s.members[line, 0] == 1
    saving = s.word * _wordiness(p, s, row) + alone * _line_price(s, s.lines)
    count, change = _walk(p, s, row), 0
    for trial in range(1 if always else 0, 2):
        change = _replay(p, s, count, line, row, -1 if trial else saving)
        if not trial and change > saving:
            return 0
    s.rules[row, LINE] = -1
    _list_members(s, line, -1 if alone else 0)
    return saving - change


@_piece
def _insert(p: Problem, s: Search, row: Any, forced: Any) -> Any:
    """Put a rule where it gains most, if it gains; or at the line `forced`. Returns the gain."""
    section = p.family_sections[s.rules[row, FAMILY]]
    first, last = _first_line(s, section), s.rules[section, LINE]
    for line in range(first, last + 1):
        s.sums[0, line] = s.sums[1, line] = 0
    count = _walk(p, s, row)
    for at in range(count):
        entry = s.picked[at]
        deal = p.deals[entry]
        owner, gain = s.owners[deal], s.costs[deal] - p.losses[entry]
        line = s.rules[owner, LINE]
        s.sums[0, line] += gain
        if _play(p, s, owner, deal) != p.places[entry]:
            s.sums[1, line] += s.clash - min(gain, 0)
    words, line_price = s.word * _wordiness(p, s, row), _line_price(s, s.lines + 1)
    best, where, opens, worth, below = _WORST, last, 1, 0, 0
    for line in range(last, first - 1, -1):
        for new in range(2):
            below += s.sums[0, line] * new
            gain = below - (line_price if new else s.sums[1, line])
            noisy = gain + _share(s, s.slack)
            room = new or (line < last and s.members[line, 0] < LINE_WIDTH)
            if room and noisy > best and (forced < 0 or line == max(first, min(forced, last))):
                best, where, opens, worth = noisy, line, new, gain
    if worth <= words // 2 and forced < 0:
        return 0
    _list_members(s, where, opens)
    s.rules[row, LINE] = where
    s.members[where, 0] += 1
    s.members[where, s.members[where, 0]] = row
    _mark(p, s, row, count)
    return -_replay(p, s, count, where, s.rows, np.int64(-1)) - words - opens * line_price


@_piece
def _fit_parts(p: Problem, s: Search, row: Any, line: Any) -> None:
    """Give a rule the named set, or the list of items, that gains most just above a line."""
    rule, word = s.rules[row], s.word
    family, need, either = rule[FAMILY], rule[NEED], rule[EITHER]
    whole, items = p.family_starts[family], p.family_items[family]
    for at in range(p.part_starts[whole], p.part_starts[whole + 1]):
        atom, gain = p.part_atoms[at], 0
        s.work += _entry_count(p, atom)
        for entry in range(p.atom_starts[atom], p.atom_starts[atom + 1]):
            met, deal = p.facts[entry] & need, p.deals[entry]
            counts = (s.rules[s.owners[deal], LINE] >= line) & (met != 0 if either else met == need)
            gain += (s.costs[deal] - p.losses[entry]) & -np.int64(counts)
        s.gains[atom] = gain
    # Passing over three sets in four keeps the best one from being the only one tried.
    passed = 0 if _random(s) % _PASS_OVER else 3
    best, chosen, listed, scores, parts = _WORST, -1, 0, s.sums[0], s.sums[1]
    for part in range(whole + 1, p.family_starts[family + 1]):
        if _random(s) & passed and part < items:
            continue
        score = _share(s, 2 * word) - word * p.part_words[part]
        for at in range(p.part_starts[part], p.part_starts[part + 1]):
            score += s.gains[p.part_atoms[at]]
        s.work += (p.part_starts[part + 1] - p.part_starts[part]) // 2 + 6
        if part < items and score > best:
            best, chosen = score, part
        elif part >= items and score > 0:
            scores[listed], parts[listed] = score, part
            listed += 1
            if listed > s.max_listed:
                listed, weakest = listed - 1, 0
                for at in range(listed + 1):
                    weakest = at if scores[at] < scores[weakest] else weakest
                for at in range(weakest, listed):
                    scores[at], parts[at] = scores[at + 1], parts[at + 1]
    total = -word * listed
    for at in range(listed):
        total += scores[at]
    if listed and total > best - word:
        rule[COUNT] = listed
        for at in range(listed):
            rule[PARTS + at] = parts[at]
    elif chosen >= 0:
        rule[COUNT], rule[PARTS] = 1, chosen


@_piece
def _fit_facts(p: Problem, s: Search, row: Any, line: Any) -> None:
    """Find the fact that gains most just above a line: alone, or with one that the rule has."""
    rule = s.rules[row]
    kept = rule[NEED] & -rule[NEED]
    if kept != rule[NEED] and _random(s) & 1:
        kept ^= rule[NEED]
    join = _JOINS[_random(s) % len(_JOINS)]
    kept, either = 0 if join == _REPLACE else kept, kept != 0 and join == _OR
    s.walk += 1
    sums, lowest = s.sums[0], rule[LOWEST]
    for fact in range(FACTS + 2):
        sums[fact] = 0
    for listed in range(rule[COUNT]):
        part = rule[PARTS + (rule[COUNT] - 1 - listed if lowest else listed)]
        first, stop = p.part_starts[part], p.part_starts[part + 1]
        for at in range(first, stop):
            atom = p.part_atoms[first + stop - 1 - at if lowest else at]
            s.work += _entry_count(p, atom) + 4
            for entry in range(p.atom_starts[atom], p.atom_starts[atom + 1]):
                deal, facts = p.deals[entry], p.facts[entry]
                if s.rules[s.owners[deal], LINE] < line:
                    continue
                # The bit past the last fact stands for adding none.
                if either:
                    facts = -1 if facts & kept else facts
                else:
                    facts = facts | 1 << FACTS if facts & kept == kept else 0
                seen = s.seen[deal] if s.walked_in[deal] == s.walk else 0
                s.walked_in[deal], s.seen[deal] = s.walk, seen | facts
                facts, gain = facts & ~seen, s.costs[deal] - p.losses[entry]
                s.work += 2
                if gain and facts:
                    s.work += 4
                    for fact in range(FACTS + 2):
                        sums[fact] += gain & -(facts >> fact & 1)
    best = sums[FACTS] if _random(s) % _FORCE_FACT else _WORST
    rule[NEED], rule[EITHER] = kept, 0
    for fact in range(FACTS):
        if (p.family_facts[rule[FAMILY]] & ~kept) >> fact & 1:
            gain = sums[fact] - s.word * p.fact_words[rule[FAMILY], fact] + _share(s, 2 * s.word)
            if gain > best:
                best, rule[NEED], rule[EITHER] = gain, kept | 1 << fact, either


@_piece
def _wrong_deal(p: Problem, s: Search, nearby: Any) -> Any:
    """A deal that the chart gets wrong, costly ones more often; `nearby`, one just changed."""
    if nearby and s.logged:
        chosen, most = 0, -1.0
        for _ in range(_DEAL_TRIES):
            deal = s.log[_random(s) % s.logged]
            score = float(s.costs[deal] - p.floors[deal]) * _random(s)
            if score > most:
                chosen, most = deal, score
        return chosen
    low, high, goal = 0, p.deal_count - 1, _share(s, s.odds[p.deal_count - 1])
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if s.odds[middle] > goal else (middle + 1, high)
    return low


@_piece
def _free_row(s: Search) -> Any:
    for row in range(s.rows):
        if s.rules[row, LINE] < 0 and s.old_lines[row] < 0:
            return row
    return -1


@_piece
def _from_deal(p: Problem, s: Search, row: Any, nearby: Any) -> Any:
    """Start a rule from the best hold of a deal that is played wrongly. Returns its line, or -1."""
    deal = _wrong_deal(p, s, nearby)
    atom, rule = p.best_atoms[deal], s.rules[row]
    family = p.atom_families[atom, _random(s) % FAMILIES_PER_ATOM]
    if family < 0 or s.costs[deal] <= p.floors[deal]:
        return -1
    rule[FAMILY], rule[NEED], rule[EITHER], rule[COUNT] = family, 0, 0, 1
    rule[LOWEST] = _random(s) % _TAKE_LOWEST == _TAKE_LOWEST - 1
    rule[PARTS] = p.family_starts[family] + 1
    for part in range(p.family_items[family], p.family_starts[family + 1]):
        for at in range(p.part_starts[part], p.part_starts[part + 1]):
            if p.part_atoms[at] == atom:
                rule[PARTS] = part
    return s.rules[s.owners[deal], LINE]


@_piece
def _from_rule(p: Problem, s: Search, row: Any, old: Any, vary: Any) -> Any:
    """Start a rule from one that was removed. Returns the line that it had."""
    rule = s.rules[row]
    for column in range(FAMILY, RULE_WIDTH):
        rule[column] = s.rules[old, column]
    drawn = _random(s) % len(_VARIATIONS) if vary else 0
    variation, shift = (_VARIATIONS[drawn], _SHIFTS[drawn]) if vary else (_UNCHANGED, 0)
    if variation == _FLIP_TIE:
        rule[LOWEST] ^= 1
    elif variation in (_OTHER_PART, _OTHER_FAMILY):
        if variation == _OTHER_FAMILY:
            atom = p.part_atoms[p.part_starts[rule[PARTS]]]
            rule[FAMILY] = p.atom_families[atom, _random(s) % FAMILIES_PER_ATOM]
            if rule[NEED] & ~p.family_facts[rule[FAMILY]]:
                rule[NEED] = rule[EITHER] = 0
        first, stop = p.family_starts[rule[FAMILY]] + 1, p.family_starts[rule[FAMILY] + 1]
        rule[COUNT], rule[PARTS] = 1, first + _random(s) % (stop - first)
    elif variation == _DROP_FACTS:
        rule[NEED] = rule[EITHER] = 0
    return s.old_lines[old] + shift


@_piece
def _some_rule(p: Problem, s: Search, near: Any) -> Any:
    """A rule that errs, or a random one, small ones more often, close to a line `near`. Or -1."""
    if near < 0 and _random(s) % _PICK_ERRING == 0:
        return np.int64(s.owners[_wrong_deal(p, s, near >= 0)])
    for _ in range(_RULE_TRIES):
        first, count = (near - _NEAR_LINES, 2 * _NEAR_LINES + 1) if near >= 0 else (0, s.lines)
        line = first + _random(s) % count
        if 0 <= line < s.lines:
            row = s.members[line, 1 + _random(s) % s.members[line, 0]]
            if row >= p.sections and _random(s) % (s.sizes[row] + s.small) < s.small:
                return row
    return -1


@_piece
def _plan(p: Problem, s: Search) -> Any:
    """List one step's moves: remove some rules, put them or others back, and prune."""
    count = _RULES_RUINED[_random(s) % len(_RULES_RUINED)]
    style, moves = _STYLES[_random(s) % len(_STYLES)], 0
    for move in range(_PRUNE + 1):
        repeats = _LATE_TRIES if move >= _MEND_NEARBY else count
        if move in (_MEND, _LOWER):
            repeats = 1 if style == move or (move == _MEND and not count) else 0
        elif move == _REFIT and style == _RESTORE:
            repeats = 0
        for turn in range(repeats):
            s.plan[moves, 0], s.plan[moves, 1] = move, turn
            moves += 1
    return moves


@_piece
def _begin(p: Problem, s: Search) -> None:
    """Note the state to go back to; now and then, weigh the deals that are played wrongly."""
    if s.step % _STEPS_PER_WEIGHING == 0:
        odds = 0
        for deal in range(p.deal_count):
            excess = s.costs[deal] - p.floors[deal]
            if excess > 0:
                odds += excess >> 8 if s.step & _STEPS_PER_WEIGHING else int(math.sqrt(excess))
            s.odds[deal] = odds
        s.work += p.deal_count
    s.step, s.logged, s.old_count = s.step + 1, 0, s.lines
    for row in range(s.rows):
        s.old_lines[row] = s.rules[row, LINE]


@_piece
def _undo(s: Search) -> None:
    for at in range(s.logged):
        deal = s.log[at]
        s.owners[deal], s.costs[deal] = s.old_owners[deal], s.old_costs[deal]
    for row in range(s.rows):
        s.rules[row, LINE] = s.old_lines[row]
    s.lines = s.old_count
    _list_members(s, s.lines, np.int64(0))


@kernel
def load(p: Problem, s: Search) -> None:
    """Play every deal by `s.rules` at the present prices."""
    s.lines = s.rules[p.sections - 1, LINE] + 1
    _list_members(s, s.lines, np.int64(0))
    for row in range(s.rows):
        if s.rules[row, LINE] >= 0:
            _mark(p, s, row, _walk(p, s, row))
    for deal in range(p.deal_count):
        section = 0
        while not _play(p, s, section, deal):
            section += 1
        s.owners[deal], s.costs[deal] = _read(p, s, deal, _first_line(s, section), s.rows)


@_piece
def _count(p: Problem, s: Search) -> None:
    s.loss = s.clashes = s.words = 0
    for row in range(s.rows):
        if s.rules[row, LINE] >= 0:
            s.words += _wordiness(p, s, row)
    for deal in range(p.deal_count):
        loss = p.deal_losses[p.deal_starts[deal] + _play(p, s, np.int64(s.owners[deal]), deal) - 1]
        s.loss, s.clashes = s.loss + loss, s.clashes + (s.costs[deal] != loss)


@kernel
def improve(p: Problem, s: Search, budget: int) -> None:
    """Take steps from a loaded state until the budget is spent, then count what it has.

    Each costly function is called from one place, and from here: every level of calls and every
    copy adds about a second to the first compile.
    """
    s.work = 0
    while s.work < budget:
        _begin(p, s)
        gain, near, pruned, ruined = 0, -1, -1, 0
        for at in range(_plan(p, s)):
            move, turn = s.plan[at, 0], s.plan[at, 1]
            if move in (_REMOVE, _PRUNE):
                row: Any = -1
                if move == _REMOVE:
                    row = _some_rule(p, s, near)
                elif s.logged:  # A rule that lost deals may no longer earn its place.
                    row = np.int64(s.old_owners[s.log[_random(s) % s.logged]])
                if row >= p.sections and row != pruned and s.rules[row, LINE] >= 0:
                    near, pruned = s.rules[row, LINE] if _random(s) % _JUMP else -1, row
                    s.ruined[ruined], ruined = row, ruined + 1
                    gain += _remove(p, s, row, move == _REMOVE)
                continue
            row, mending = _free_row(s), move in (_MEND, _MEND_NEARBY)
            if row < 0 or (move >= _RESTORE and gain >= 0) or (not mending and turn >= ruined):
                continue
            if mending:
                line = _from_deal(p, s, row, move == _MEND_NEARBY or _random(s) % 2 == 0)
                if line < 0 or (move == _MEND_NEARBY and _random(s) & 1):
                    continue
            else:
                line = _from_rule(p, s, row, s.ruined[turn], move == _REFIT)
            if mending or (move == _REFIT and _random(s) % _SKIP_REFIT):
                recipe = _PARTS_ONLY
                if p.family_facts[s.rules[row, FAMILY]]:
                    recipe = _random(s) % _RECIPES_DRAWN + (0 if mending else _PARTS_ONLY)
                for fit in _RECIPES[recipe]:
                    if fit == _FIT_PARTS:
                        _fit_parts(p, s, row, line)
                    elif fit == _FIT_FACTS:
                        _fit_facts(p, s, row, line)
            forced = line + 1 + _random(s) % _LOWER_LINES if move == _LOWER else -1
            gain += _insert(p, s, row, forced)
        if gain + _share(s, _share(s, s.slack)) < 0:
            _undo(s)
        s.work += 4 * s.rows + s.logged
    _count(p, s)
