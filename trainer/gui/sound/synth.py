"""Every sound, made from sine waves and noise. Pitches are in semitones above middle C."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from trainer.gui.sound.cues import Cue

Samples: TypeAlias = NDArray[np.float32]
#: A sound, and the second at which it starts.
_Part: TypeAlias = tuple[float, Samples]

RATE_HZ = 44_100
_MIDDLE_C_HZ, _ATTACK_S, _PEAK = 261.63, 0.003, 0.8
#: The strength of each harmonic.
_CHIME, _BRASS, _BUZZ = (1, 0.35, 0, 0.12), (1, 0.6, 0.45, 0.3, 0.15), (1, 0, 0.5, 0, 0.3, 0, 0.2)
#: A win is heard once the last card has turned.
_AFTER_DRAW_S = 0.16


@cache
def samples(cue: Cue) -> Samples:
    """One channel, within ±0.8."""
    parts = [(round(start_s * RATE_HZ), sound) for start_s, sound in _score(cue)]
    whole = np.zeros(max(start + len(sound) for start, sound in parts), np.float32)
    for start, sound in parts:
        whole[start : start + len(sound)] += sound
    whole *= _PEAK / max(_PEAK, float(np.abs(whole).max()))
    return whole


def _score(cue: Cue) -> list[_Part]:
    match cue:
        case Cue.DEAL:
            return [(0.045 * card, _flick(7)) for card in range(5)]
        case Cue.DRAW:
            return [(0.045 * card, _flick(12)) for card in range(3)]
        case Cue.HOLD:
            return [(0, _note(24, 0.09))]
        case Cue.RELEASE:
            return [(0, _note(17, 0.07))]
        case Cue.BET:
            return _run((23, 28), 0, 0.05, 0.12)
        case Cue.BONUS:
            return _run(range(12, 37, 2), 0.2, 0.025, 0.2)
        case Cue.MISTAKE:
            return _run((-5, -11), 0, 0.16, 0.34, _BUZZ)
        case Cue.SMALL_WIN:
            return _run((19, 24), _AFTER_DRAW_S, 0.08, 0.25)
        case Cue.WIN:
            return _run((12, 16, 19, 24, 19, 24, 28), _AFTER_DRAW_S, 0.075, 0.3)
        case Cue.BIG_WIN:
            climb = [step + pitch for step in (0, 5, 7, 12) for pitch in (12, 16, 19, 24)]
            return [*_run(climb, _AFTER_DRAW_S, 0.07, 0.3), *_chord((12, 16, 19, 24), 1.3, 0.9)]
        case Cue.JACKPOT:
            chords = {0.2: (0, 4, 7), 0.8: (5, 9, 12), 1.4: (7, 11, 14), 2.0: (0, 12, 16, 19, 24)}
            coins = [24 + pitch for pitch in (0, 7, 4, 12, 7, 16) * 9]
            fanfare = [
                part for at_s, pitches in chords.items() for part in _chord(pitches, at_s, at_s + 1)
            ]
            return [*fanfare, *_run(coins, _AFTER_DRAW_S, 0.07, 0.2)]


def _run(
    pitches: Iterable[int],
    start_s: float,
    step_s: float,
    length_s: float,
    harmonics: Sequence[float] = _CHIME,
) -> list[_Part]:
    notes = (_note(pitch, length_s, harmonics) for pitch in pitches)
    return [(start_s + step_s * place, note) for place, note in enumerate(notes)]


def _chord(pitches: Iterable[int], start_s: float, length_s: float) -> list[_Part]:
    return _run(pitches, start_s, 0, length_s, _BRASS)


def _note(pitch: int, length_s: float, harmonics: Sequence[float] = _CHIME) -> Samples:
    seconds = np.arange(round(length_s * RATE_HZ), dtype=np.float32) / RATE_HZ
    angle = 2 * np.pi * _MIDDLE_C_HZ * 2 ** (pitch / 12) * seconds
    wave = sum(strength * np.sin(n * angle) for n, strength in enumerate(harmonics, 1))
    envelope = np.minimum(seconds / _ATTACK_S, 1) * (1 - seconds / length_s) ** 3
    return np.asarray(0.25 * wave * envelope, np.float32)


def _flick(pitch: int) -> Samples:
    """A card landing: a short blip, roughened with noise."""
    blip = _note(pitch, 0.04)
    return np.asarray(blip * np.random.default_rng(0).normal(0.8, 0.5, len(blip)), np.float32)
