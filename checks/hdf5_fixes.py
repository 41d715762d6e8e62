"""For each cause: h5py writes a slow file, whyslow diagnoses it, and the code of the finding is run
as it is shown. It must give its gain, and change nothing in the file but what it says that it does.

Run it with an h5py on HDF5 1.14 and with one on 2.x. Arguments pick checks by name."""

import contextlib
import io
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import h5py
import numpy as np
from hdf5_contents import differences, entangle
from support import ROOT, expect_gain, whyslow

try:
    import hdf5plugin
except ImportError:
    hdf5plugin = None

# Both names would break code that did not quote them.
SLOW = 'it\'s "$slow".h5'
PATH = "/a 'b' $(c)/d\"é"
SNIPPETS = ROOT / "src/domains/hdf5/snippets"
IS_VERSION_2 = h5py.version.hdf5_version_tuple >= (2,)
# The first two are the order in which they were made.
REPACK_LOSES = {"members", "attributes", "comment"}
random = np.random.default_rng(1)


def expect(what, is_met):
    if not is_met:
        sys.exit(f"Wrong: {what}")


def findings(file, selection):
    settings = [f"--set=selection={PATH}{selection}"] if selection else []
    report = whyslow("run", file, "--workers=1", "--set=samples=5", *settings)
    return {finding["rule"]: finding for finding in report["findings"]}


def expect_changes(before, after, changes, ignored=()):
    """`changes` are patterns of what may differ."""
    others = [
        each
        for each in differences(before, after)
        if not any(re.fullmatch(pattern, each, re.S) for pattern in changes)
        and each.rsplit(": ", 1)[1] not in ignored
    ]
    expect(f"nothing else differs in {before}, such as {sorted(others)[:5]}", not others)


def of_path(*what):
    return [re.escape(f"{PATH}: {each}") for each in what]


def adding(suffix):
    return [re.escape(f"{PATH}_{suffix}") + ".*", re.escape(PATH.rsplit("/", 1)[0] + ": members")]


def apply(rule, selection=None, changes=None, cures=True):
    """Runs each block of the fix. Returns what opens its file, or the code if it only reads."""
    for old in Path().glob("*.fixed*"):
        old.unlink()
    original = Path(SLOW).read_bytes()
    fix = findings(SLOW, selection)[rule]["fix"]
    results = []
    for language, code in re.findall(r"^```(\w+)\n(.*?)\n```$", fix, re.M | re.S):
        variables, before = {}, set(Path().iterdir())
        if language == "sh":
            subprocess.run(["bash", "-c", code], check=True)
        else:
            exec(code, variables)
        if written := set(Path().iterdir()) - before:
            [target] = map(str, written)
            allowed = of_path("chunks") if changes is None else changes
            expect_changes(SLOW, target, allowed, REPACK_LOSES if language == "sh" else ())
            expect(f"{rule} is cured", not cures or rule not in findings(target, selection))
            results.append(lambda target=target: h5py.File(target))
        elif variables["f"]:
            # Each timing runs it again, so that none inherits a warm cache.
            variables["f"].close()
            results.append(opener(code))
        else:
            results.append(code)
    expect("the original is unchanged", Path(SLOW).read_bytes() == original)
    return results


def opener(code):
    def open_file():
        variables = {}
        exec(code, variables)
        return variables["f"]

    return open_file


def compare(name, read, at_least, fixed, read_fixed=None, same=None):
    results = {}

    def reading(side, open_file, how):
        def work():
            with open_file() as f:
                results[side] = how(f)

        return work

    before = reading("before", lambda: h5py.File(SLOW), read)
    expect_gain(name, before, reading("after", fixed, read_fixed or read), at_least)
    expect(f"{name} keeps the values", (same or np.array_equal)(*results.values()))


def write(data, records=True, **options):
    with h5py.File(SLOW, "w") as f:
        f.create_dataset(PATH, data=data, **options)
        entangle(f, PATH, records)


def noise(shape, dtype="f4"):
    return random.integers(0, 16, shape).astype(dtype)


def whole(f):
    return f[PATH][...]


def heaps():
    def write_subjects(count):
        with h5py.File(SLOW, "w", libver="earliest") as f:
            config = f.id.get_mdc_config()
            config.max_size = 128 << 20
            f.id.set_mdc_config(config)
            f["other"], f["link"] = [1, 2], h5py.SoftLink("/other")
            f.create_group(PATH).attrs["site"] = "A"
            entangle(f, PATH)
            for number in range(count):
                f[f"{PATH}/{number:02000d}/eeg"] = np.zeros((2, 1 + number % 5))

    def shapes(f):
        kept = [*f["link"], len(f[PATH]), ord(f[PATH].attrs["site"])]
        return kept + [f[f"{PATH}/{number:02000d}/eeg"].shape[1] for number in range(100)]

    write_subjects(10_000)
    larger_cache, converted = apply("heap-beyond-cache", changes=[])
    compare("a larger metadata cache", shapes, 10, larger_cache)
    compare("the new group format", shapes, 20, converted)
    write_subjects(5000)
    apply("heap-near-cache", changes=[])
    print("  a heap near the cache: converted")


def scattered_metadata():
    class Counted(io.FileIO):
        def readinto(self, buffer):
            reads.append(len(buffer))
            return super().readinto(buffer)

    with h5py.File(SLOW, "w") as f:
        for number in range(600):
            f[f"{PATH}/{number}/signal"] = noise(30_000)
        entangle(f, PATH, records=False)
    _, with_page_buffer = apply("scattered-metadata", changes=[])
    with with_page_buffer() as f:
        paged = f.filename
        buffer_bytes = f.id.get_access_plist().get_page_buffer_size()[0]
    counts = []
    for name, options in [(SLOW, {}), (paged, {"page_buf_size": buffer_bytes})]:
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

    def scattered(f):
        return [dataset[i * 487 % 1200] for dataset in [f[PATH]] for i in range(60)]

    def column(f):
        return f[PATH][:, 3]

    def compare_rewrites(name, read, at_least, rewrites):
        for tool, fixed in zip(["h5py", "h5repack"], rewrites, strict=False):
            compare(f"{name}, by {tool}", read, at_least, fixed)

    for options in [{"compression": "gzip"}, *([hdf5plugin.Zstd()] if hdf5plugin else [])]:
        write(noise((500, 80, 60)), records=False, chunks=(1, 80, 60), **options)
        larger_cache, *rewrites = apply("chunk-access-mismatch", "[:, y, x]")
        compare("a cache for all touched chunks", series, 3, larger_cache)
        compare_rewrites("chunks along time", series, 20, rewrites)
    for name, sides in [("contiguous", None), ("one plain chunk", (100_000, 100))]:
        write(noise((100_000, 100)), records=False, chunks=sides)
        compare_rewrites(f"a column of {name}", column, 5, apply("chunk-access-mismatch", "[:, j]"))

    write(noise((4000, 1000)), chunks=(4000, 1000), compression="gzip")
    larger_cache, *rewrites = apply("chunk-beyond-cache")
    compare("a cache for one chunk", rows, 10, larger_cache)
    compare_rewrites("smaller chunks", rows, 50, rewrites)
    write(noise((1200, 1000)), chunks=(300, 1000), compression="gzip")
    larger_cache, *_ = apply("chunk-beyond-cache", "[i]")
    compare("a cache for scattered rows", scattered, 0.7 if IS_VERSION_2 else 5, larger_cache)

    for options in [{}, {"compression": "lzf"}]:
        write(noise((30_000, 3)), chunks=(1, 3), maxshape=(None, 3), fillvalue=-1, **options)
        compare_rewrites("larger chunks", whole, 10, apply("tiny-chunks"))
    growing = {"chunks": (300_000, 12), "maxshape": (None, 12)}
    write(noise((300, 12)), records=False, compression="gzip", **growing)
    compare_rewrites("chunks that fit the shape", whole, 10, apply("oversized-chunks"))
    write(noise((600_000, 16), "u1"), chunks=(65_536, 1))
    compare_rewrites("chunks for a slow read of no known cause", whole, 4, apply("slow-read"))


def compare_reading(name, selection, code, at_least):
    variables = {}

    def as_written():
        with h5py.File(SLOW) as f:
            variables["expected"] = f[PATH][selection]

    expect_gain(name, as_written, lambda: exec(code, variables), at_least)
    expect(f"{name} keeps the values", np.array_equal(variables["values"], variables["expected"]))


def ways_of_reading():
    def write_virtual(shape, places, **options):
        with h5py.File(SLOW, "w") as f:
            layout = h5py.VirtualLayout(shape, "f4")
            for number, place in enumerate(places):
                values = noise(np.empty(shape)[place].shape)
                source = f.create_dataset(f"source{number}", data=values, **options)
                layout[place] = h5py.VirtualSource(".", source.name, source.shape)
            f.create_virtual_dataset(PATH, layout, fillvalue=-1)
            entangle(f, PATH)

    write(noise((3, 1500, 1000)), chunks=(1, 200, 200))
    [code] = apply("strided-read", "[1, 5::2, ::3]")
    compare_reading("a read without the step", np.s_[1, 5::2, ::3], code, 3)

    write_virtual((12, 4, 200, 100), [np.s_[:, n] for n in range(4)], chunks=(1, 200, 100))
    [code] = apply("interleaved-sources", "[2:10]")
    compare_reading("a slice at a time", np.s_[2:10], code, 5)

    frames = {"chunks": (1, 100, 100), "compression": "gzip"}
    write_virtual((300, 100, 100), [np.s_[n : n + 100] for n in (0, 100, 200)], **frames)
    [fixed] = apply("chunk-access-mismatch", "[:, y, x]", of_path("chunks", "filters"))
    compare("a virtual dataset made real", lambda f: f[PATH][:, 7, 9], 10, fixed)


def sparse():
    def column_of_csr(f):
        matrix = f[PATH]
        hits = np.flatnonzero(matrix["indices"][...] == 77)
        return matrix["indptr"][...].searchsorted(hits, "right") - 1, matrix["data"][...][hits]

    def column_of_csc(f):
        matrix = f[PATH]
        expect("it is marked as CSC", matrix.attrs["encoding-type"] == "csc_matrix")
        start, stop = matrix["indptr"][77:79]
        return matrix["indices"][start:stop], matrix["data"][start:stop]

    dense = noise((8000, 1500)) * (random.random((8000, 1500)) < 0.2)
    with h5py.File(SLOW, "w") as f:
        matrix = f.create_group(PATH)
        matrix.attrs.update({"encoding-type": "csr_matrix", "shape": dense.shape})
        matrix.create_dataset("data", data=dense[dense > 0], compression="lzf")
        matrix["indices"] = dense.nonzero()[1].astype("i4")
        matrix["indptr"] = np.r_[0, (dense > 0).sum(1).cumsum()].astype("i4")
        entangle(f, PATH)
    parts = re.escape(PATH) + "/(data|indices|indptr): (values|shape|maxshape|chunks)"
    [fixed] = apply(
        "sparse-access-mismatch", "[:, j]", [parts, *of_path("attribute encoding-type")]
    )
    compare("CSC for columns", column_of_csr, 5, fixed, column_of_csc)


def filters():
    if not hdf5plugin:
        return print("  Blosc: not run, as hdf5plugin is missing")
    write(noise((24, 200, 300), "u2"), chunks=(2, 200, 300), **hdf5plugin.BZip2())
    compare("Blosc for bzip2", whole, 10, *apply("slow-filter", changes=of_path("filters")))
    write(noise((100, 400, 300), "u2"), chunks=(1, 400, 300), compression="gzip")
    compare("Blosc for gzip", whole, 2, *apply("slow-filter", changes=of_path("filters")))


def values():
    def same_rows(a, b):
        return a.tolist() == b.tolist()

    labels = [f"Zürich-{number}" for number in range(80_000)]
    write(labels, dtype=h5py.string_dtype(), maxshape=(None,))
    [fixed] = apply("vlen-strings", changes=of_path("type", "values"))
    compare("fixed strings", whole, 10, fixed)
    with fixed() as f:
        expect("the encoding is kept", f[PATH].asstr()[...].tolist() == labels)
    write(np.array(list(enumerate(labels)), [("number", "i4"), ("label", h5py.string_dtype())]))
    [fixed] = apply("vlen-strings", changes=of_path("type", "values"))
    compare("fixed strings in records", whole, 5, fixed, same=same_rows)

    tracks = np.array([noise(1 + number % 9) for number in range(30_000)], object)
    write(tracks, dtype=h5py.vlen_dtype("f4"))
    compare(
        "sequences with offsets",
        whole,
        5,
        *apply("vlen-strings", changes=adding("flat"), cures=False),
        read_fixed=lambda f: (f[f"{PATH}_flat/values"][...], f[f"{PATH}_flat/offsets"][1:-1]),
        same=lambda a, b: all(map(np.array_equal, a, np.split(*b))),
    )


def small_things():
    def kinds_in(suffix):
        def read(kind):
            names = []
            kind.visit(names.append)
            return {name: kind[name][...] for name in names if name != "attrs"}

        return lambda f: [read(kind) for kind in f[f"{PATH}_{suffix}"].values()]

    def same_attributes(attributes, kinds):
        rows = {
            name.decode(): value
            for kind in kinds
            for name, value in zip(kind["names"], kind["values"], strict=True)
        }
        return all(
            np.array_equal(rows[name], value.encode() if type(value) is str else value)
            for name, value in attributes.items()
            if name.startswith("key")
        )

    with h5py.File(SLOW, "w") as f:
        kinds = [lambda n: n / 2, lambda n: f"é{n}", lambda n: [n, 1], lambda n: n % 2 == 0]
        f.create_group(PATH).attrs.update({f"key{n}": kinds[n % 4](n) for n in range(3000)})
        entangle(f, PATH)
    compare(
        "attributes in tables",
        lambda f: dict(f[PATH].attrs),
        20,
        *apply("many-attributes", changes=adding("attributes"), cures=False),
        read_fixed=kinds_in("attributes"),
        same=same_attributes,
    )

    def same_datasets(datasets, kinds):
        unstacked = {
            name.decode(): (values.reshape(shape), time)
            for kind in kinds
            for name, values, shape, time in zip(
                kind["names"],
                np.split(kind["values"], kind["offsets"][1:-1]),
                kind["shapes"],
                kind["attrs/t"],
                strict=True,
            )
        }
        return all(
            all(map(np.array_equal, unstacked[name], each)) for name, each in datasets.items()
        )

    with h5py.File(SLOW, "w") as f:
        for n in range(3000):
            f[f"{PATH}/event{n}"] = [noise((1 + n % 7, 3)), n, noise(5, ">i2"), f"é{n}"][n % 4]
            f[f"{PATH}/event{n}"].attrs["t"] = n / 10
        entangle(f, PATH)
    compare(
        "stacked datasets",
        lambda f: {name: (each[()], each.attrs["t"]) for name, each in f[PATH].items()},
        20,
        *apply("many-tiny-datasets", changes=adding("stacked"), cures=False),
        read_fixed=kinds_in("stacked"),
        same=same_datasets,
    )


def run_snippet(name, **settings):
    Path("copy.h5").unlink(missing_ok=True)
    code = (SNIPPETS / f"{name}.py").read_text()
    for setting, value in {"target": "copy.h5", **settings}.items():
        code = re.sub(rf"(?m)^{setting} = .*$", lambda _, line=f"{setting} = {value!r}": line, code)
    exec(code, {})


def real_files():
    """They are too small for a finding, so the snippets are run on their datasets directly."""
    folder = ROOT.parent / "shared/hdf5"
    files = [*folder.glob("public/*"), *(folder.glob("cases/filters.h5") if hdf5plugin else [])]
    sys.path.append(str(SNIPPETS))
    for source in map(str, sorted(filter(h5py.is_hdf5, files))):
        with h5py.File(source) as f:
            names = []
            f.visit(names.append)
            arrays = [f[n] for n in names if isinstance(f[n], h5py.Dataset) and f[n].shape]
            arrays = [(each.name, each.shape, each.dtype) for each in arrays if each.size]
        chosen = arrays[:: len(arrays) // 14 + 1]
        for path, shape, dtype in chosen:
            sides = tuple((size + 1) // 2 for size in shape)
            run_snippet("rechunk", source=source, path=path, chunks=sides, block=shape)
            expect_changes(source, "copy.h5", [re.escape(f"{path}: chunks")])
            if dtype.hasobject and h5py.check_string_dtype(dtype):
                run_snippet("fixed_strings", source=source, path=path)
                expect_changes(source, "copy.h5", [re.escape(path) + ": (type|values)"])
        run_snippet("new_group_format", source=source, path="/")
        expect_changes(source, "copy.h5", [])
        for name in ("stack_datasets", "attributes_table"):
            run_snippet(name, source=source, path="/", added="/added")
            expect_changes(source, "copy.h5", ["/added.*", "/: members"])
        print(f"  {Path(source).name}: nothing lost, with {len(chosen)} datasets rewritten")


CHECKS = [
    heaps,
    scattered_metadata,
    chunks,
    ways_of_reading,
    sparse,
    filters,
    values,
    small_things,
    real_files,
]
print(f"  HDF5 {h5py.version.hdf5_version}")
with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
    for check in CHECKS:
        if check.__name__ in sys.argv or len(sys.argv) == 1:
            check()
