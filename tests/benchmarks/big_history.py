"""Ten years of a keen player: 1,000,000 hands in 3,125 sessions, a tenth of them mistakes.

8,000 hands go through the real table, solver and history. The rest are copies of their rows at
earlier times, which takes seconds where saving each would take a quarter of an hour.
"""

from contextlib import closing

from tests.storage.players import Player, save_all
from trainer.app.review import results_of
from trainer.paytables.library import library_game
from trainer.practice.record import Stake
from trainer.storage.history import History, schema

HANDS, PLAYED, SESSIONS = 1_000_000, 8000, 25
GAMES = ("jacks-or-better-9-6", "deuces-wild-full-pay", "joker-poker-kings-or-better-20-7-5")
MONTH_US = 30 * 86_400 * 10**6

#: For each table, how the columns of copy number `:n` differ from the original's.
_COPIES = {
    "sessions": {
        "id": f"id + :n * {SESSIONS}",
        "uid": "uid || '-' || :n",
        "started_us": f"started_us - :n * {MONTH_US}",
    },
    "hands": {
        "id": f"id + :n * {PLAYED}",
        "session": f"session + :n * {SESSIONS}",
        "uid": "lower(hex(randomblob(16)))",
        "time_us": f"time_us - :n * {MONTH_US}",
    },
    "totals": {"session": f"session + :n * {SESSIONS}"},
    "stretches": {
        "session": f"session + :n * {SESSIONS}",
        "stretch": f"stretch + :n * {PLAYED // 64}",
    },
}


def fill(home):
    games = [library_game(name) for name in GAMES]
    player, copies = Player(games[0]), HANDS // PLAYED
    with closing(History(home)) as history:
        for session in range(SESSIONS):
            player.session = f"session-{session}"
            player.clock.advance(86_400)
            for game in (games[0], games[1 + session % 2]):
                player.stake = Stake(game)
                save_all(history, player.play_many(PLAYED // SESSIONS // 2, slip_rate=0.1))
        # As after any earlier visit to Review, which caches each game's best return.
        results_of(history)
        with history.writing() as db:
            db.execute("PRAGMA cache_size = -200000")
            for table, changed in _COPIES.items():
                columns = ", ".join(
                    changed.get(name, name) for name, _ in schema.outline(db)[table]
                )
                db.execute(f"CREATE TEMP TABLE original AS SELECT * FROM {table}")
                for copy in range(1, copies):
                    db.execute(f"INSERT INTO {table} SELECT {columns} FROM original", {"n": copy})
                db.execute("DROP TABLE original")
    return home
