"""Writes the tutorial's text format."""

from collections.abc import Sequence

from animation import Clip
from geometry import Shell


def encode(frames: Sequence[Shell], clips: Sequence[Clip]) -> bytes:
    """Takes the faces and texture coordinates from the first frame."""
    faces = frames[0].faces
    texture_numbers: dict[str, int] = {}
    face_lines = []
    for face in faces:
        numbers = [corner + 1 for corner in face.corners]
        for coordinates in face.texture_coordinates:
            text = _decimals(coordinates, places=4)
            numbers.append(texture_numbers.setdefault(text, len(texture_numbers) + 1))
        face_lines.append(" ".join(map(str, numbers)))

    counts = (len(faces), len(texture_numbers), len(frames[0].points), len(frames), len(clips))
    lines = [
        " ".join(map(str, counts)),
        *(f"{clip.name} {clip.loops:d} {clip.first} {clip.last}" for clip in clips),
        *face_lines,
        *texture_numbers,
        # Z is up in the file.
        *(_decimals((x, -z, y), places=3) for frame in frames for x, y, z in frame.points),
    ]
    return "".join(f"{line}\n" for line in lines).encode("ascii")


def _decimals(values: Sequence[float], places: int) -> str:
    # Adding zero turns -0 into 0.
    return " ".join(f"{round(value, places) + 0.0:g}" for value in values)
