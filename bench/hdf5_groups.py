"""The files and the peer of hdf5.bench.mjs: a group for each subject, each with a dataset "eeg".

write PATH GROUPS    a file of nearly nothing but metadata
spread PATH GROUPS   one with 1.5 MB of values for each group, of which only the metadata is kept
apart PATH GROUPS    one with 50 kB for each, which are left as holes
loop PATH SAMPLE     prints the seconds that h5py takes for every shape, judged by SAMPLE of them
"""

import io
import json
import random
import sys
import time

import h5py
import numpy as np

PAGE = 512


class SparseFile(io.RawIOBase):
    """Holds only the pages that were written. Saved, it is its size, their numbers, and them."""

    def __init__(self):
        self.pages, self.size, self.at = {}, 0, 0

    def save(self, path):
        with open(path, "wb") as file:
            np.array([self.size, len(self.pages), *self.pages], "<f8").tofile(file)
            file.writelines(self.pages.values())

    def seek(self, offset, whence=0):
        self.at = offset + (0, self.at, self.size)[whence]
        return self.at

    def truncate(self, size):
        self.size = size

    def pieces(self, length):
        done = 0
        while done < length:
            number, start = divmod(self.at + done, PAGE)
            count = min(PAGE - start, length - done)
            yield number, slice(start, start + count), slice(done, done + count)
            done += count
        self.at += length

    def write(self, data):
        view = memoryview(data).cast("B")
        for number, in_page, in_data in self.pieces(len(view)):
            self.pages.setdefault(number, bytearray(PAGE))[in_page] = view[in_data]
        return len(view)

    def readinto(self, buffer):
        view = memoryview(buffer).cast("B")
        for number, in_page, in_data in self.pieces(len(view)):
            view[in_data] = self.pages.get(number, bytes(PAGE))[in_page]
        return len(view)


def write(target, groups, samples=2):
    """Names of 30 characters, created in random order. Values are given room but not written."""
    shuffled = random.Random(1).sample(range(groups), groups)
    settings = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
    settings.set_alloc_time(h5py.h5d.ALLOC_TIME_EARLY)
    settings.set_fill_time(h5py.h5d.FILL_TIME_NEVER)
    with h5py.File(target, "w", libver="earliest") as f:
        # Writing meets the same cliff as reading.
        cache = f.id.get_mdc_config()
        cache.set_initial_size = True
        cache.initial_size = cache.min_size = cache.max_size = 64 << 20
        f.id.set_mdc_config(cache)
        for number in shuffled:
            group = h5py.h5g.create(f.id, b"subject-%022d" % number)
            space = h5py.h5s.create_simple((19, samples + number % 3))
            h5py.h5d.create(group, b"eeg", h5py.h5t.IEEE_F32LE, space, dcpl=settings)


def spread(path, groups):
    file = SparseFile()
    write(file, groups, samples=1_500_000 // (19 * 4))
    file.save(path)


def apart(path, groups):
    write(path, groups, samples=50_000 // (19 * 4))


def loop(source, sample):
    with h5py.File(source, "r") as f:
        groups = len(f)
        names = [f"subject-{number:022d}" for number in range(min(sample, groups))]
        f[names[0]]  # The first look-up loads the heap, which is no part of the rate.
        start = time.perf_counter()
        for name in names:
            assert f[name]["eeg"].shape[0] == 19
        return (time.perf_counter() - start) * groups / len(names)


command, path, count = sys.argv[1:]
commands = {"write": write, "spread": spread, "apart": apart, "loop": loop}
print(json.dumps(commands[command](path, int(count))))
