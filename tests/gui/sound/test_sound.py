import threading
import tracemalloc
from functools import partial
from types import SimpleNamespace

import miniaudio
import numpy as np
import pytest

from trainer.gui.sound import output
from trainer.gui.sound.cues import Cue
from trainer.gui.sound.speaker import Speaker
from trainer.gui.sound.synth import RATE_HZ, samples
from trainer.storage.settings import Settings


def test_every_sound_is_its_own_audible_and_free_of_clicks():
    sounds = [samples(cue) for cue in Cue]
    assert len({sound.tobytes() for sound in sounds}) == len(Cue)
    for sound in sounds:
        assert 0.1 < np.abs(sound).max() <= 0.81
        assert abs(sound[0]) < 0.01 and abs(sound[-1]) < 0.01


def test_a_larger_win_sounds_for_longer():
    wins = [len(samples(cue)) for cue in (Cue.SMALL_WIN, Cue.WIN, Cue.BIG_WIN, Cue.JACKPOT)]
    assert wins == sorted(set(wins))


def test_a_mistake_is_the_lowest_sound():
    def pitch_hz(cue):
        sound = samples(cue)
        return np.abs(np.fft.rfft(sound)).argmax() * RATE_HZ / len(sound)

    assert min(Cue, key=pitch_hz) is Cue.MISTAKE


def test_the_next_deal_cuts_a_fanfare_short_and_the_volume_scales_it():
    mixer = output.Mixer()
    mixer.add(Cue.JACKPOT, 1)
    assert mixer.take(RATE_HZ).any()
    mixer.add(Cue.DEAL, 0.5)
    assert np.abs(mixer.take(RATE_HZ)).max() == pytest.approx(np.abs(samples(Cue.DEAL)).max() / 4)
    assert not mixer.take(RATE_HZ).any()


def test_a_sound_reaches_the_device(monkeypatch):
    heard, take = threading.Event(), output.Mixer.take

    def listen(mixer, count):
        if (sound := take(mixer, count)).any():
            heard.set()
        return sound

    monkeypatch.setattr(output, "_backends", partial(list, [miniaudio.Backend.NULL]))
    monkeypatch.setattr(output.Mixer, "take", listen)
    speaker = Speaker(Settings)
    speaker.play(Cue.HOLD)
    assert heard.wait(20)
    speaker.close()


def test_with_no_device_it_is_silent_and_says_nothing(monkeypatch, capfd):
    monkeypatch.setattr(output, "_backends", partial(list, [miniaudio.Backend.CUSTOM]))
    output.Output().play(Cue.DEAL, 1)
    assert capfd.readouterr() == ("", "")


class Server:
    """Stands in for an audio server. Its devices ask for sound only when `listen` is called."""

    def __init__(self):
        self.is_up, self.now_s, self.tries, self.source = True, 100.0, 0, None

    def device(self, *_format, **_backends):
        self.tries += 1
        if not self.is_up:
            raise miniaudio.MiniaudioError("no device")
        return SimpleNamespace(start=partial(setattr, self, "source"), close=lambda: None)

    def listen(self):
        return self.source is not None and bool(self.source.send(RATE_HZ).any())


@pytest.fixture
def server(monkeypatch):
    made = Server()
    monkeypatch.setattr(miniaudio, "PlaybackDevice", made.device)
    monkeypatch.setattr(output, "time", SimpleNamespace(monotonic=lambda: made.now_s))
    return made


def test_sound_comes_back_after_the_server_restarts(server):
    speaker = output.Output()
    for _ in range(5):
        speaker.play(Cue.HOLD, 1)
        server.now_s += 0.3
        assert server.listen()
    assert server.tries == 1
    server.source = None  # The old device is never called again, and no error is raised.
    server.now_s += 1
    speaker.play(Cue.HOLD, 1)
    assert server.listen()


def test_a_device_that_appears_later_is_found_and_plays_nothing_old(server):
    speaker, server.is_up = output.Output(), False
    for _ in range(100):
        speaker.play(Cue.JACKPOT, 1)
    assert server.tries == 1
    server.is_up, server.now_s = True, server.now_s + 3
    speaker.play(Cue.HOLD, 1)
    assert server.listen() and not server.listen()


def test_cues_do_not_pile_up_behind_a_device_that_takes_none(server):
    speaker = output.Output()
    speaker.play(Cue.JACKPOT, 1)
    tracemalloc.start()
    for _ in range(510):
        speaker.play(Cue.JACKPOT, 1)
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert held < 10 * samples(Cue.JACKPOT).nbytes


def test_cues_do_not_pile_up_while_a_device_is_slow_to_open(monkeypatch):
    opened, last, played = threading.Event(), threading.Event(), []

    def play(_output, cue, _volume):
        opened.wait()
        played.append(cue)
        if cue is Cue.WIN:
            last.set()

    monkeypatch.setattr(output.Output, "play", play)
    speaker = Speaker(Settings)
    for cue in [Cue.HOLD] * 500 + [Cue.WIN]:
        speaker.play(cue)
    opened.set()
    assert last.wait(20) and len(played) < 10
    speaker.close()


@pytest.mark.parametrize("settings", [Settings(muted=True), Settings(volume=0)])
def test_with_the_sound_off_nothing_is_even_started(settings):
    before = set(threading.enumerate())
    Speaker(lambda: settings).play(Cue.DEAL)
    assert set(threading.enumerate()) <= before
