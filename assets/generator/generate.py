#!/usr/bin/env python3
"""Writes the built-in scene to ../scene."""

import json
from pathlib import Path

import animation
import background
import body
import livery
import mechanisms
import mesh3danimx
import sounds
from geometry import joined

SCENE = Path(__file__).resolve().parent.parent / "scene"


def model() -> bytes:
    fixed = body.fixed_parts()
    frames = [joined(fixed + mechanisms.moving_parts(pose)) for pose in animation.keyframes()]
    return mesh3danimx.encode(frames, animation.CLIPS)


def settings() -> bytes:
    document = {
        "version": 1,
        "texture": "MoTer3D.png",
        "background": "background.png",
        "clips": [
            {"name": clip.name, "rate": clip.rate, "sound": clip.sound}
            for clip in animation.CLIPS
            if clip.sound
        ],
    }
    return (json.dumps(document, indent=2) + "\n").encode()


def main() -> None:
    makers = {
        "MoTer3D.MESH3DANIMX": model,
        "MoTer3D.moter.json": settings,
        "MoTer3D.png": livery.texture,
        "background.png": background.picture,
        "transform.wav": sounds.transform,
        "rotor.wav": sounds.rotor,
    }
    SCENE.mkdir(exist_ok=True)
    for name, make in makers.items():
        size = (SCENE / name).write_bytes(make())
        print(f"{size:>10,}  {name}")


if __name__ == "__main__":
    main()
