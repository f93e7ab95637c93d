"""Builds a binary glTF. trimesh writes no animation and no skins."""

import io
import json
import struct
from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from kluster3d.model.geometry import Floats

_COMPONENTS = {"float32": 5126, "uint32": 5125, "uint16": 5123}
_SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_VERTICES = 34962
_INDICES = 34963
_LARGEST_TEXTURE = 1024


class Gltf:
    def __init__(self) -> None:
        self.lists: dict[str, list[Any]] = defaultdict(list)
        self._data = bytearray()
        self._animation: dict[str, list[dict[str, Any]]] = {"channels": [], "samplers": []}

    def add(self, kind: str, **item: Any) -> int:
        self.lists[kind].append(item)
        return len(self.lists[kind]) - 1

    def accessor(self, values: NDArray[Any], target: int | None = None) -> int:
        rows = (values.astype("<f4") if values.dtype.kind == "f" else values).reshape(len(values), -1)
        return self.add(
            "accessors",
            bufferView=self._view(rows.tobytes(), **({"target": target} if target else {})),
            componentType=_COMPONENTS[rows.dtype.name],
            count=len(rows),
            type=_SHAPES[rows.shape[1]],
            min=rows.min(axis=0).tolist(),
            max=rows.max(axis=0).tolist(),
        )

    def primitive(self, faces: NDArray[Any], material: int, **attributes: NDArray[Any]) -> dict[str, Any]:
        return {
            "attributes": {key: self.accessor(values, _VERTICES) for key, values in attributes.items()},
            "indices": self.accessor(
                faces.astype(np.uint16 if faces.max() < 0xFFFF else np.uint32).ravel(), _INDICES
            ),
            "material": material,
        }

    def extension(self, name: str, **values: Any) -> dict[str, Any]:
        """The entry for whatever uses it."""
        if name not in self.lists["extensionsUsed"]:
            self.lists["extensionsUsed"].append(name)
        return {"extensions": {name: values}}

    def texture(self, colours: Floats) -> dict[str, Any]:
        """From 0 to 1."""
        file = io.BytesIO()
        picture = Image.fromarray((colours.clip(0, 1) * 255 + 0.5).astype(np.uint8))
        picture.thumbnail((_LARGEST_TEXTURE, _LARGEST_TEXTURE))
        picture.save(file, "JPEG", quality=86, subsampling=0, optimize=True)
        image = self.add("images", bufferView=self._view(file.getvalue()), mimeType="image/jpeg")
        return {"index": self.add("textures", source=image)}

    def animate(
        self, node: int, path: str, times: Floats, values: Floats, interpolation: str = "LINEAR"
    ) -> None:
        """Only the keys at which something changes are kept."""
        changes = (np.diff(values, axis=0) != 0).any(axis=1)
        if changes.any():
            kept = np.append(changes, True) | np.append(True, changes)
            samplers = self._animation["samplers"]
            self._animation["channels"].append(
                {"sampler": len(samplers), "target": {"node": node, "path": path}}
            )
            samplers.append(
                {
                    "input": self.accessor(times[kept]),
                    "output": self.accessor(values[kept]),
                    "interpolation": interpolation,
                }
            )

    def packed(self, roots: list[int]) -> bytes:
        tree = {
            "asset": {"version": "2.0", "generator": "kluster3d"},
            "scene": 0,
            "scenes": [{"nodes": roots}],
            "buffers": [{"byteLength": len(self._data)}],
            **({"animations": [{"name": "play", **self._animation}]} if self._animation["channels"] else {}),
            **self.lists,
        }
        text = json.dumps(tree, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = (
            struct.pack("<I4s", len(text), b"JSON")
            + text
            + struct.pack("<I4s", len(self._data), b"BIN\0")
            + self._data
        )
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks

    def _view(self, data: bytes, **more: int) -> int:
        view = self.add("bufferViews", buffer=0, byteOffset=len(self._data), byteLength=len(data), **more)
        self._data += data + b"\0" * (-len(data) % 4)
        return view
