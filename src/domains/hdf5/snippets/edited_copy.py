import contextlib
import os
import shutil
from collections.abc import Iterator

import h5py


@contextlib.contextmanager
def edited_copy(source: str, target: str) -> Iterator[tuple[h5py.File, h5py.File]]:
    """The file, and a copy of every byte to edit. The copy gets its name only if all goes well."""
    if os.path.exists(target):
        raise FileExistsError(target)
    draft = shutil.copyfile(source, f"{target}.part")
    with h5py.File(source, "r") as old, h5py.File(draft, "r+", libver=("v108", "latest")) as new:
        for file in (old, new):
            config = file.id.get_mdc_config()
            config.max_size = 128 << 20
            file.id.set_mdc_config(config)
        yield old, new
    os.rename(draft, target)
