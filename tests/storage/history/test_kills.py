import contextlib
import pickle
import random
import subprocess
import sys
from pathlib import Path

from tests.storage.players import Player, assert_totals_match_hands, settle, stored
from trainer.storage.history import History

SCRIPT = Path(__file__).with_name("endless_play.py")


def test_every_finished_hand_survives_fifty_kills_at_random_points(reopen, home, tmp_path, jacks):
    hands = tmp_path / "hands.pickle"
    hands.write_bytes(pickle.dumps(Player(jacks).play_many(20)))
    rng, finished = random.Random(4), set()
    for run in range(50):
        command = [sys.executable, SCRIPT, home, hands, str(run)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout.readline() == "opening\n"
            # A third of the kills, the first included, fall while the file is being opened.
            for _ in range(rng.randint(1, 8) if run % 3 else 0):
                finished.add(process.stdout.readline().strip())
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(rng.uniform(0, 0.008))
            process.kill()
            finished.update(process.stdout.read().split("\n")[:-1])
    history = reopen()
    settle(history)
    records = stored(history)
    assert len(finished) > 100
    assert finished <= {record.uid for record in records if record.verdict}
    assert history.credits_micros == sum(record.result_micros for record in records)
    assert history.notice == ""
    assert not (home / "damaged").exists()
    assert_totals_match_hands(history)


def test_another_process_that_reads_a_new_history_does_not_hide_later_hands(home, jacks):
    """A process that had lost its locks would have its log deleted by the first reader to close."""
    count = "import sqlite3, sys; db = sqlite3.connect(sys.argv[1])"
    count += "; print(*db.execute('SELECT count(*) FROM hands').fetchone()); db.close()"
    with contextlib.closing(History(home)) as history:
        for saved, record in enumerate(Player(jacks).play_many(3)):
            command = [sys.executable, "-c", count, history.database.path]
            assert int(subprocess.check_output(command)) == saved
            history.save(record)
