"""Run by test_kills: saves hands as the window does, and names each once it is finished."""

import itertools
import pickle
import sys
from dataclasses import replace
from pathlib import Path

from trainer.storage.history import History

home, hands, run = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3]
records = pickle.loads(hands.read_bytes())
print("opening", flush=True)
history = History(home)
credits = history.credits_micros or 0
for number, played in enumerate(itertools.cycle(records)):
    record = replace(played, uid=f"{run}-{number}", session=run)
    credits += record.result_micros
    history.save(replace(record, verdict=None), credits)
    history.save(record, credits)
    print(record.uid, flush=True)
    if number % 5 == 0:
        history.database.checkpoint()
