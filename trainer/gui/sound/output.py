"""Mixing sounds, and sending them to the audio device. It is loaded on the speaker's thread."""

import time
from collections import deque
from collections.abc import Generator
from contextlib import suppress
from pathlib import Path

import miniaudio
import numpy as np

from trainer.gui.sound.cues import Cue
from trainer.gui.sound.synth import RATE_HZ, Samples, samples

_PERIOD_MS = 20
#: A device that has asked for no sound in this long is dead. When its server restarts, that is
#: the only sign: miniaudio reports no error.
_DEAD_S = 0.5
#: How often to look for a device while there is none.
_RETRY_S = 2
#: The most sounds that wait for the device. The oldest give way.
_MOST_WAITING = 8


class Mixer:
    """Sounds overlap, except that a deal or a mistake cuts short whatever is playing."""

    def __init__(self) -> None:
        self._arrived: deque[tuple[Cue, Samples]] = deque(maxlen=_MOST_WAITING)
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


class Output:
    """The audio device, opened when a sound needs it. With none, sounds are dropped."""

    def __init__(self) -> None:
        self._device: miniaudio.PlaybackDevice | None = None
        self._mixer = Mixer()
        #: When the device last asked for sound, and when one may next be looked for.
        self._asked_s = self._retry_s = 0.0

    def play(self, cue: Cue, volume: float) -> None:
        if self._device and time.monotonic() > self._asked_s + _DEAD_S:
            self.close()
        if self._device is None and time.monotonic() >= self._retry_s:
            self._open()
        if self._device:
            self._mixer.add(cue, volume)

    def close(self) -> None:
        device, self._device = self._device, None
        if device:
            with suppress(miniaudio.MiniaudioError):  # A dead device cannot be stopped.
                device.close()

    def _open(self) -> None:
        self._mixer = Mixer()
        next(source := self._stream(self._mixer))
        try:
            self._device = miniaudio.PlaybackDevice(
                miniaudio.SampleFormat.FLOAT32, 1, RATE_HZ, _PERIOD_MS, backends=_backends()
            )
            self._device.start(source)
            self._asked_s = time.monotonic()
        except miniaudio.MiniaudioError:
            self.close()
            self._retry_s = time.monotonic() + _RETRY_S

    def _stream(self, mixer: Mixer) -> Generator[Samples, int, None]:
        count = 0
        while True:
            count = yield mixer.take(count)
            self._asked_s = time.monotonic()


def _backends() -> list[miniaudio.Backend]:
    backend = miniaudio.Backend
    # Where there is no sound card, ALSA fills the terminal with complaints.
    alsa = [backend.ALSA] if Path("/dev/snd").exists() else []
    return [backend.WASAPI, backend.WINMM, backend.COREAUDIO, backend.PULSEAUDIO, *alsa]
