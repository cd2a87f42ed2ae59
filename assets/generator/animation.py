"""What moves when: the stages of the transformation, the keyframes and the clips."""

from dataclasses import dataclass, replace

from curves import ease

TRANSFORM_STEPS = 24
TRANSFORM_RATE = 10
ROTOR_STEPS = 24  # a whole turn, since vertices blend by index; 15 degrees a step
ROTOR_RATE = 60

# The first and last step of each stage. The timetable is the same read backwards, so one sound
# fits both directions.
STAGES = {
    "wheels": (0, 11),
    "mast": (2, 9),
    "boom": (5, 15),
    "blade_spread": (9, 19),
    "fin": (15, 22),
    "blade_reach": (13, 24),
}


@dataclass(frozen=True)
class Pose:
    """Each stage runs from 0 in the car to 1 in the flyer."""

    wheels: float
    mast: float
    boom: float
    blade_spread: float
    fin: float
    blade_reach: float
    rotor_degrees: float = 0


@dataclass(frozen=True)
class Clip:
    name: str
    first: int
    last: int
    rate: int
    loops: bool = False
    sound: str | None = None


def keyframes() -> list[Pose]:
    unfolding = [
        Pose(**{stage: ease(step, *steps) for stage, steps in STAGES.items()})
        for step in range(TRANSFORM_STEPS + 1)
    ]
    spinning = [
        replace(unfolding[-1], rotor_degrees=360 * step / ROTOR_STEPS)
        for step in range(1, ROTOR_STEPS)
    ]
    return [*unfolding, *spinning, *reversed(unfolding)]


_FLYER = TRANSFORM_STEPS
_FOLDING = _FLYER + ROTOR_STEPS

# In the order of keys 0 to 4. Clips share keyframes where they can.
CLIPS = (
    Clip("car", 0, 0, TRANSFORM_RATE),
    Clip("car_to_flyer", 0, _FLYER, TRANSFORM_RATE, sound="transform.wav"),
    Clip(
        "flyer_to_car", _FOLDING, _FOLDING + TRANSFORM_STEPS, TRANSFORM_RATE, sound="transform.wav"
    ),
    Clip("flyer", _FLYER, _FLYER, TRANSFORM_RATE),
    Clip("rotor", _FLYER, _FOLDING - 1, ROTOR_RATE, loops=True, sound="rotor.wav"),
)
