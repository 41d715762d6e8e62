"""For each cause: h5py writes a slow file, whyslow diagnoses it, and the code of the finding is run
as it is shown. It must keep the values, give its gain, and leave a file without that finding."""

import contextlib
import io
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import h5py
import hdf5plugin
import numpy as np
from support import expect_gain, whyslow

# Both names would break code that did not quote them.
SLOW, FIXED = 'it\'s "$slow".h5', 'it\'s "$slow".fixed.h5'
PATH = "/a 'b' $(c)/d\"é"
random = np.random.default_rng(1)


def expect(what, is_met):
    if not is_met:
        sys.exit(f"Wrong: {what}")


def findings(file, selection):
    settings = [f"--set=selection={PATH}{selection}"] if selection else []
    report = whyslow("run", file, "--workers=1", *settings)
    return {finding["rule"]: finding for finding in report["findings"]}


def apply(rule, selection=None):
    """Runs each block of the fix, and returns the variables that each of them left."""
    Path(FIXED).unlink(missing_ok=True)
    original = Path(SLOW).read_bytes()
    fix = findings(SLOW, selection)[rule]["fix"]
    results = []
    for language, code in re.findall(r"^```(\w+)\n(.*?)\n```$", fix, re.M | re.S):
        results.append({})
        if language == "sh":
            subprocess.run(["bash", "-c", code], check=True)
        else:
            exec(code, results[-1])
        if "f" in results[-1]:
            # Each timing runs it again, so that none inherits a warm cache.
            results[-1]["f"].close()
            results[-1] = opener(code)
    expect("the original is unchanged", Path(SLOW).read_bytes() == original)
    after = findings(FIXED, selection).get(rule)
    expect(f"{rule} is cured", after is None)
    return results


def opener(code):
    def open_file():
        variables = {}
        exec(code, variables)
        return variables["f"]

    return open_file


def compare(name, read, at_least, fixed=lambda: h5py.File(FIXED), read_fixed=None, same=None):
    results = {}

    def reading(side, open_file, how):
        def work():
            with open_file() as f:
                results[side] = how(f)

        return work

    before = reading("before", lambda: h5py.File(SLOW), read)
    expect_gain(name, before, reading("after", fixed, read_fixed or read), at_least)
    expect(f"{name} keeps the values", (same or np.array_equal)(*results.values()))


def write(data, **options):
    with h5py.File(SLOW, "w") as f:
        f.create_dataset(PATH, data=data, **options).attrs["unit"] = "mV"


def noise(shape, dtype="f4"):
    return random.integers(0, 16, shape).astype(dtype)


def heaps():
    def write_subjects(count):
        with h5py.File(SLOW, "w", libver="earliest") as f:
            config = f.id.get_mdc_config()
            config.max_size = 128 << 20
            f.id.set_mdc_config(config)
            f["other"], f["link"] = [1, 2], h5py.SoftLink("/other")
            f.create_group(PATH).attrs["site"] = "A"
            for number in range(count):
                f[f"{PATH}/{number:02000d}/eeg"] = np.zeros((2, 1 + number % 5))

    def shapes(f):
        kept = [*f["link"], len(f[PATH]), ord(f[PATH].attrs["site"])]
        return kept + [f[f"{PATH}/{number:02000d}/eeg"].shape[1] for number in range(100)]

    write_subjects(10_000)
    larger_cache, _ = apply("heap-beyond-cache")
    compare("a larger metadata cache", shapes, 10, larger_cache)
    compare("the new group format", shapes, 20)
    write_subjects(5000)
    apply("heap-near-cache")
    print("  a heap near the cache: converted")


def scattered_metadata():
    class Counted(io.FileIO):
        def readinto(self, buffer):
            reads.append(len(buffer))
            return super().readinto(buffer)

    with h5py.File(SLOW, "w") as f:
        for number in range(600):
            f[f"{PATH}/{number}/signal"] = noise(30_000)
    _, with_page_buffer = apply("scattered-metadata")
    with with_page_buffer() as f:
        buffer_bytes = f.id.get_access_plist().get_page_buffer_size()[0]
    counts = []
    for name, options in [(SLOW, {}), (FIXED, {"page_buf_size": buffer_bytes})]:
        reads = []
        with Counted(name) as file, h5py.File(file, **options) as f:
            expect("all shapes", sum(run["signal"].size for run in f[PATH].values()) == 18e6)
        counts.append(len(reads))
    print(f"  pages and a page buffer: {counts[0]} reads -> {counts[1]} (needs 100x fewer)")
    expect("fewer reads", counts[0] >= 100 * counts[1])


def chunks():
    def series(f):
        return [dataset[:, 3 * i, 2 * i] for dataset in [f[PATH]] for i in range(20)]

    def rows(f):
        return [dataset[i] for dataset in [f[PATH]] for i in range(30)]

    def column(f):
        return f[PATH][:, 3]

    for tool, options in [("h5repack", {"compression": "gzip"}), ("h5py", hdf5plugin.Zstd())]:
        write(noise((500, 80, 60)), chunks=(1, 80, 60), **options)
        larger_cache, _ = apply("chunk-access-mismatch", "[:, y, x]")
        compare("a cache for all touched chunks", series, 3, larger_cache)
        compare(f"chunks along time, by {tool}", series, 20)
    for name, sides in [("contiguous", None), ("plain large chunks", (50_000, 100))]:
        write(noise((100_000, 100)), chunks=sides)
        apply("chunk-access-mismatch", "[:, j]")
        compare(f"a column of {name}", column, 5)

    write(noise((4000, 1000)), chunks=(4000, 1000), compression="gzip")
    larger_cache, _ = apply("chunk-beyond-cache")
    compare("a cache for one chunk", rows, 10, larger_cache)
    compare("smaller chunks", rows, 50)

    for tool, options in [("h5repack", {}), ("h5py", {"compression": "lzf"})]:
        write(noise((30_000, 3)), chunks=(1, 3), maxshape=(None, 3), **options)
        apply("tiny-chunks")
        compare(f"larger chunks, by {tool}", lambda f: f[PATH][...], 20)


def values():
    def whole(f):
        return f[PATH][...]

    write(noise((24, 200, 300), "u2"), chunks=(2, 200, 300), **hdf5plugin.BZip2())
    apply("slow-filter")
    compare("Blosc for bzip2", whole, 10)
    write(noise((100, 400, 300), "u2"), chunks=(1, 400, 300), compression="gzip")
    apply("slow-filter")
    compare("Blosc for gzip", whole, 2)

    labels = [f"célula-{number}" for number in range(80_000)]
    write(labels, dtype=h5py.string_dtype())
    apply("vlen-strings")
    compare("fixed strings", whole, 10)
    fields = [("number", "i4"), ("label", h5py.string_dtype())]
    write(np.array(list(enumerate(labels)), fields))
    apply("vlen-strings")
    compare("fixed strings in records", whole, 5, same=lambda a, b: a.tolist() == b.tolist())

    tracks = np.array([noise(1 + number % 9) for number in range(30_000)], object)
    write(tracks, dtype=h5py.vlen_dtype("f4"))
    apply("vlen-strings")
    compare(
        "sequences with offsets",
        whole,
        5,
        read_fixed=lambda f: (f["values"][...], f["offsets"][1:-1]),
        same=lambda a, b: all(map(np.array_equal, a, np.split(*b))),
    )


def small_things():
    def tables(f):
        return [table[...] for table in f.values()]

    def same_attributes(attributes, found):
        rows = {name.decode(): value for table in found for name, value in table}
        text = {name: value.encode() for name, value in attributes.items() if type(value) is str}
        return all(np.array_equal(rows[name], value) for name, value in (attributes | text).items())

    with h5py.File(SLOW, "w") as f:
        kinds = [lambda n: n / 2, lambda n: f"é{n}", lambda n: [n, 1], lambda n: n % 2 == 0]
        f.create_group(PATH).attrs.update({f"key{n}": kinds[n % 4](n) for n in range(3000)})
    apply("many-attributes")
    compare(
        "attributes in tables",
        lambda f: dict(f[PATH].attrs),
        20,
        read_fixed=tables,
        same=same_attributes,
    )

    def stacks(f):
        return [{name: part[...] for name, part in kind.items()} for kind in f.values()]

    def same_datasets(datasets, found):
        unstacked = {
            name.decode(): values.reshape(shape)
            for kind in found
            for name, values, shape in zip(
                kind["names"],
                np.split(kind["values"], kind["offsets"][1:-1]),
                kind["shapes"],
                strict=True,
            )
        }
        return all(np.array_equal(unstacked[name], value) for name, value in datasets.items())

    with h5py.File(SLOW, "w") as f:
        for n in range(3000):
            f[f"{PATH}/event{n}"] = [noise((1 + n % 7, 3)), n, noise(5, "i2")][n % 3]
    apply("many-tiny-datasets")
    compare(
        "stacked datasets",
        lambda f: {name: dataset[()] for name, dataset in f[PATH].items()},
        20,
        read_fixed=stacks,
        same=same_datasets,
    )


with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    for check in [heaps, scattered_metadata, chunks, values, small_things]:
        check()
