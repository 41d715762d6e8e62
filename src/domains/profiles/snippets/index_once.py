import json
from pathlib import Path

import h5py


def shapes(path, dataset):
    """The shape of `dataset` in every group. Only the first run walks the file."""
    index = Path(f"{path}.{dataset}.json")
    if not index.exists() or index.stat().st_mtime < Path(path).stat().st_mtime:
        with h5py.File(path) as file:
            index.write_text(json.dumps({name: file[f"{name}/{dataset}"].shape for name in file}))
    return json.loads(index.read_text())
