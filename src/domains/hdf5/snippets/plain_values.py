import h5py
import numpy as np


def plain(value: object) -> np.ndarray | None:
    """With text as bytes. None for what no column can hold: empty values, references, sequences."""
    array = np.asarray(value)
    if array.dtype.kind in "UO" and all(isinstance(each, str | bytes) for each in array.flat):
        texts = [
            t if isinstance(t, bytes) else t.encode(errors="surrogateescape") for t in array.flat
        ]
        array = np.array(texts, "S").reshape(array.shape)
    return None if array.dtype.hasobject else array


def kind_of(array: np.ndarray) -> str:
    return "text" if array.dtype.kind == "S" else str(array.dtype)


def joined(arrays: list[np.ndarray]) -> np.ndarray:
    """End to end, in their own type. Text is marked as UTF-8."""
    values = np.concatenate(arrays)
    is_text = values.dtype.kind == "S"
    return values.astype(
        h5py.string_dtype("utf-8", values.itemsize) if is_text else arrays[0].dtype
    )
