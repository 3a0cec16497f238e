"""A sound card that records: a private PulseAudio server with a null sink."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Self, TypeVar

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.float32]

RATE = 48_000
T = TypeVar("T")
PATIENCE_S = int(os.environ.get("SEGUE_TEST_PATIENCE_S", "60"))
FRAME_BYTES = 8
# Anything quieter is silence.
AUDIBLE = 0.002
# A second device, for tests of the choice of one.
OTHER = "alsa:other"

ALSA = """
pcm.!default {{ type pulse; server "unix:{socket}"; device "main"; hint.description "Main" }}
pcm.other {{ type pulse; server "unix:{socket}"; device "other"; hint.description "Other" }}
"""


def no_sound(folder: Path) -> dict[str, str]:
    """The environment of a computer with no sound device."""
    config = Path(folder) / "no-sound.conf"
    config.write_text("")
    return {"ALSA_CONFIG_PATH": str(config)}


class Sink:
    """Give `env` to a program, and whatever it plays on `device` is recorded."""

    def __init__(self, folder: Path, device: str = "main") -> None:
        self.recording = Path(folder) / f"{device}.f32"
        self.device = device
        self.processes: list[subprocess.Popen[bytes]] = []
        # A socket's path must be short, which a test's own folder may not be.
        self.home = Path(tempfile.mkdtemp(prefix="sink"))
        self.socket = self.home / "socket"
        (self.home / "alsa.conf").write_text(ALSA.format(socket=self.socket))
        self.env = {
            "ALSA_CONFIG_PATH": str(self.home / "alsa.conf"),
            "PULSE_SERVER": f"unix:{self.socket}",
        }

    def __enter__(self) -> Self:
        self.plug_in()
        return self

    def __exit__(self, *_: object) -> None:
        self.unplug()
        shutil.rmtree(self.home)

    def plug_in(self) -> None:
        """Starts the server, and a new recording."""
        env = {**os.environ, **self.env, "HOME": str(self.home), "XDG_RUNTIME_DIR": str(self.home)}
        env["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"
        null = f"module-null-sink format=float32le rate={RATE} norewinds=1 sink_name="
        listen = f"module-native-protocol-unix auth-anonymous=1 socket={self.socket}"
        server = ["pulseaudio", "-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]
        server += ["-L", null + "main", "-L", null + "other", "-L", listen]
        self.socket.unlink(missing_ok=True)
        self.processes.append(subprocess.Popen(server, env=env, stderr=subprocess.DEVNULL))
        until(self.socket.exists, "PulseAudio to start")
        record = ["parec", f"--device={self.device}.monitor", "--format=float32le"]
        record += [f"--rate={RATE}", "--channels=2", "--latency-msec=50"]
        with self.recording.open("wb") as file:
            self.processes.append(
                subprocess.Popen(record, env=env, stdout=file, stderr=subprocess.DEVNULL)
            )
        until(lambda: self.recording.stat().st_size > 0, "the recording to start")

    def unplug(self) -> None:
        """Ends the server without warning. The recording stays."""
        while self.processes:
            process = self.processes.pop(0)
            process.kill()
            process.wait()

    def samples(self) -> Samples:
        """The left channel of everything recorded so far."""
        return self._frames(0, self._recorded())

    def sound(self) -> Samples:
        """The recording from its first sound to its last, once the sink has fallen silent."""
        self.wait_for_silence()
        samples = self.samples()
        audible = np.flatnonzero(np.abs(samples) > AUDIBLE)
        return samples[audible[0] : audible[-1] + 1] if audible.size else samples[:0]

    def latest(self, seconds: float = 0.25) -> Samples:
        end = self._recorded()
        return self._frames(max(0, end - int(seconds * RATE)), end)

    def wait_for(self, hz: int) -> None:
        """Returns once this tone is what is coming out."""
        until(lambda: abs(pitch(self.latest()) - hz) <= 5, f"a tone of {hz} Hz")

    def wait_for_silence(self) -> None:
        start = self._recorded()
        until(lambda: self._recorded() > start + RATE // 4, "more of the recording")
        until(lambda: pitch(self.latest()) == 0, "silence")

    def _recorded(self) -> int:
        return self.recording.stat().st_size // FRAME_BYTES

    def _frames(self, start: int, end: int) -> Samples:
        both = np.fromfile(
            self.recording, np.float32, 2 * (end - start), offset=start * FRAME_BYTES
        )
        return both[::2]


def pitch(samples: Samples) -> int:
    """The strongest frequency in Hz, or 0 in silence."""
    if not np.any(np.abs(samples) > AUDIBLE):
        return 0
    return int(np.abs(np.fft.rfft(samples, RATE)).argmax())


def pitches(samples: Samples, seconds: float = 0.1) -> list[int]:
    """The pitch of each stretch."""
    size = int(seconds * RATE)
    return [pitch(samples[at : at + size]) for at in range(0, len(samples) - size + 1, size)]


def until(condition: Callable[[], T], what: str, timeout_s: float = PATIENCE_S) -> T:
    deadline = time.monotonic() + timeout_s
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited {timeout_s} s for {what}"
        time.sleep(0.05)
    return found
