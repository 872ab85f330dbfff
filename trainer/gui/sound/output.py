"""Mixing sounds, and sending them to the audio device. It is loaded on the speaker's thread."""

from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager
from pathlib import Path

import miniaudio
import numpy as np

from trainer.gui.sound.cues import Cue
from trainer.gui.sound.synth import RATE_HZ, Samples, samples

_PERIOD_MS = 20


class Mixer:
    """Sounds overlap, except that a deal or a mistake cuts short whatever is playing."""

    def __init__(self) -> None:
        self._arrived: deque[tuple[Cue, Samples]] = deque()
        self._playing: list[Samples] = []

    def add(self, cue: Cue, volume: float) -> None:
        """From any thread. Loudness is heard roughly as the square of `volume`, from 0 to 1."""
        self._arrived.append((cue, samples(cue) * np.float32(volume**2)))

    def take(self, count: int) -> Samples:
        while self._arrived:
            cue, sound = self._arrived.popleft()
            kept = [] if cue in (Cue.DEAL, Cue.MISTAKE) else self._playing
            self._playing = [*kept, sound]
        mixed = np.zeros(count, np.float32)
        for sound in self._playing:
            mixed[: len(sound)] += sound[:count]
        self._playing = [sound[count:] for sound in self._playing if len(sound) > count]
        return mixed.clip(-1, 1)


@contextmanager
def opened() -> Iterator[Callable[[Cue, float], None]]:
    """A function that plays a cue at a volume. With no audio device, it does nothing."""
    mixer = Mixer()

    def stream() -> Generator[Samples, int, None]:
        count = 0
        while True:
            count = yield mixer.take(count)

    try:
        device = miniaudio.PlaybackDevice(
            miniaudio.SampleFormat.FLOAT32, 1, RATE_HZ, _PERIOD_MS, backends=_backends()
        )
        next(source := stream())
        device.start(source)
    except miniaudio.MiniaudioError:
        yield lambda _cue, _volume: None
        return
    with device:
        yield mixer.add


def _backends() -> list[miniaudio.Backend]:
    backend = miniaudio.Backend
    # Where there is no sound card, ALSA fills the terminal with complaints.
    alsa = [backend.ALSA] if Path("/dev/snd").exists() else []
    return [backend.WASAPI, backend.WINMM, backend.COREAUDIO, backend.PULSEAUDIO, *alsa]
