import threading
from functools import partial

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
    with output.opened() as play:
        play(Cue.DEAL, 1)
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("settings", [Settings(muted=True), Settings(volume=0)])
def test_with_the_sound_off_nothing_is_even_started(settings):
    before = set(threading.enumerate())
    Speaker(lambda: settings).play(Cue.DEAL)
    assert set(threading.enumerate()) <= before
