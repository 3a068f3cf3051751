"""Spaces and arrays for what a referee shows, which arrives as JSON."""

import base64
from typing import Any

import numpy as np
from gymnasium import Space, spaces


def infer_space(example: Any) -> Space[Any] | None:
    """Return the space of values like an example, or None if that is empty and so tells nothing.

    Lists and strings may change their length, so they are sequences.
    """
    if _is_string(example):
        return spaces.Sequence(spaces.Box(0, 255, (), np.uint8), stack=True)
    if isinstance(example, dict):
        fields = {key: space for key, value in example.items() if (space := infer_space(value)) is not None}
        return spaces.Dict(fields) if fields else None
    if isinstance(example, list):
        item = infer_space(example[0]) if example else None
        return None if item is None else spaces.Sequence(item, stack=isinstance(item, spaces.Box))
    largest = np.finfo(np.float64).max / 2  # so that the width of the range is finite
    return spaces.Box(-largest, largest, (), np.float64)


def convert(value: Any, space: Space[Any], path: str = "observation") -> Any:
    """Return a value as a member of a space. What it lacks is 0, or empty."""
    value = _as_list(value)
    if isinstance(space, spaces.Dict) and (isinstance(value, dict) or not value):
        return {key: convert((value or {}).get(key), field, f"{path}.{key}") for key, field in space.items()}
    if isinstance(space, spaces.Sequence) and (isinstance(value, list) or not value):
        if space.stack:
            return _array(value or [], (len(value or []),), space.feature_space.dtype, path)
        return tuple(convert(item, space.feature_space, f"{path}[{i}]") for i, item in enumerate(value or []))
    if isinstance(space, spaces.Box):
        return _array(value, space.shape, space.dtype, path)
    raise ValueError(f"{path} is {value!r:.60}, which does not fit {space}; give an observation_space that does")


def _array(value: Any, shape: tuple[int, ...], dtype: Any, path: str) -> Any:
    array = np.zeros(shape, dtype)
    try:
        if value and len(shape) > 1:
            array[: len(value)] = [_array(_as_list(row), shape[1:], dtype, path) for row in value]
        elif value and shape:
            array[: len(value)] = value
        elif value:
            array[()] = value
    except (TypeError, ValueError) as error:
        raise ValueError(f"{path} does not fit the shape {shape}; give an observation_space that it fits") from error
    return array


def _is_string(value: Any) -> bool:
    return isinstance(value, str) or isinstance(value, dict) and list(value) == ["base64"]


def _as_list(value: Any) -> Any:
    """Return a string as the list of its bytes, and anything else as it is."""
    if not _is_string(value):
        return value
    return list(value.encode() if isinstance(value, str) else base64.b64decode(value["base64"]))
