"""Synthesises the transformation and the rotor."""

import io
import math
import random
import struct
import wave
from collections.abc import Sequence

from animation import ROTOR_RATE, ROTOR_STEPS, STAGES, TRANSFORM_RATE, TRANSFORM_STEPS
from curves import ease, mix

SAMPLE_RATE = 22050
PEAK = 0.6

SERVO_HERTZ = {
    "wheels": 110,
    "mast": 220,
    "boom": 147,
    "blade_spread": 165,
    "fin": 330,
    "blade_reach": 196,
}
LATCH_SECONDS = 0.2
LATCH_LEAD_SECONDS = 0.12  # an eased part looks home a little before it is


def transform() -> bytes:
    """A servo for each stage, whose pitch follows the part's speed, and a latch as it arrives."""
    chance = random.Random(1)
    samples = [0.0] * round(SAMPLE_RATE * TRANSFORM_STEPS / TRANSFORM_RATE)
    for stage, (first, last) in STAGES.items():
        start, end = first / TRANSFORM_RATE, last / TRANSFORM_RATE
        _add(samples, start, _servo(end - start, SERVO_HERTZ[stage], chance))
        _add(samples, end - LATCH_LEAD_SECONDS, _latch(SERVO_HERTZ[stage], chance))

    last, fade = len(samples) - 1, 0.03 * SAMPLE_RATE
    return _wav([s * ease(min(i, last - i), 0, fade) for i, s in enumerate(samples)])


def rotor() -> bytes:
    """Two turns of the rotor. Every ingredient repeats a whole number of times in the loop."""
    turns, blades = 2, 4
    length = round(SAMPLE_RATE * turns * ROTOR_STEPS / ROTOR_RATE)
    chance = random.Random(2)
    rumble = _looping_noise(length, 260, chance)
    wash = _looping_noise(length, 1400, chance)

    samples = []
    for i in range(length):
        loop = i / length
        passage = loop * turns * blades % 1
        chop = ease(passage, 0.05, 0.13) * math.exp(-5 * passage) * ease(passage, 1, 0.8)
        thump = math.sin(math.tau * 8 * passage) + 0.5 * math.sin(math.tau * 15 * passage)
        turbine = math.sin(math.tau * 704 * loop) + 0.5 * math.sin(math.tau * 1056 * loop)
        accent = 1 + 0.15 * math.cos(math.tau * turns * loop)
        air = 0.1 * rumble[i] + 0.03 * wash[i]
        samples.append(
            accent * chop * (thump + 0.5 * rumble[i] + 0.4 * wash[i]) + air + 0.01 * turbine
        )

    # Players fade neither end, so begin where the wave crosses zero, between two chops.
    start = min(range(length // 200), key=lambda i: abs(samples[i]) + abs(samples[i - 1]))
    return _wav(samples[start:] + samples[:start])


def _servo(seconds: float, hertz: float, chance: random.Random) -> list[float]:
    length = round(seconds * SAMPLE_RATE)
    hiss = _looping_noise(length, 3000, chance)
    samples = []
    phase = 0.0
    for i in range(length):
        speed = math.sin(math.pi * i / length)
        phase += math.tau * hertz * mix(0.6, 1.25, speed) / SAMPLE_RATE
        whine = sum(math.sin(harmonic * phase) / harmonic for harmonic in (1, 2, 3, 5, 8))
        gear_teeth = 1 + 0.4 * math.sin(phase / 5)
        samples.append(speed**0.7 * gear_teeth * (0.14 * whine + 0.035 * hiss[i]))
    return samples


def _latch(hertz: float, chance: random.Random) -> list[float]:
    """A thud, a snap, and the unevenly spaced overtones of a struck bar."""
    length = round(LATCH_SECONDS * SAMPLE_RATE)
    snap = _looping_noise(length, 4000, chance)
    samples = []
    for i in range(length):
        time = i / SAMPLE_RATE
        thud = math.sin(math.tau * 78 * time) * math.exp(-28 * time)
        ring = sum(math.sin(math.tau * hertz * ratio * time) for ratio in (2.76, 5.4, 8.93, 13.3))
        clank = 0.14 * ring * math.exp(-40 * time) + 0.3 * snap[i] * math.exp(-110 * time)
        samples.append((0.7 * thud + clank) * ease(time, 0, 0.001) * ease(i, length, length / 2))
    return samples


def _looping_noise(length: int, cutoff_hertz: float, chance: random.Random) -> list[float]:
    """Low-passed noise of unit power. Filtering it twice round makes the ends meet."""
    samples = [2 * chance.random() - 1 for _ in range(length)]
    response = 1 - math.exp(-math.tau * cutoff_hertz / SAMPLE_RATE)
    first_pole = second_pole = 0.0
    filtered = []
    for sample in samples * 2:
        first_pole = mix(first_pole, sample, response)
        second_pole = mix(second_pole, first_pole, response)
        filtered.append(second_pole)
    settled = filtered[length:]
    level = math.sqrt(sum(sample * sample for sample in settled) / length)
    return [sample / level for sample in settled]


def _add(samples: list[float], seconds: float, sound: Sequence[float]) -> None:
    start = round(seconds * SAMPLE_RATE)
    for i, sample in enumerate(sound[: len(samples) - start], start):
        samples[i] += sample


def _wav(samples: Sequence[float]) -> bytes:
    gain = PEAK * 32767 / max(map(abs, samples))
    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setnchannels(1)
        writer.setsampwidth(2)
        writer.setframerate(SAMPLE_RATE)
        writer.writeframes(struct.pack(f"={len(samples)}h", *(round(s * gain) for s in samples)))
    return file.getvalue()
