/** Tells the user's own functions from those of libraries and runtimes. */
import type { Frame } from "../report/schema";

const words = (list: string): string => list.trim().split(/\s+/).join("|");
const modules = (list: string): RegExp => new RegExp(`^(${words(list)})\\.py$`);

/** The last form is that of glibc's sources, as in ./math/../sysdeps. */
const INSTALLED =
  /(^|\/)((site|dist)-packages|node_modules|lib(64)?\/python[\d.t]*|python[\d.]*\/lib|(ana|mini)(conda|forge)\d?\/(envs\/[^/]+\/)?lib)\/|^\/usr\/(lib|include)\/|\.(so[.\d]*|dylib|dll)$|\/(pkg\/mod|\.cargo\/registry|rustc|R\.INSTALL\w*)\/|^\.\/\w+\/\.\.?\//i;
/** perf writes the kernel in square brackets, and Julia its own modules after an @. */
const RUNTIME = new RegExp(
  String.raw`^(<frozen |<__array_function__|<library>|node:|internal/|native |\[|runtime/\w+\.(go|s)$|@(${words(`Base
    Core Compiler Random LinearAlgebra SparseArrays Statistics Dates Printf Distributed REPL Profile`)})\b)`,
);

/** py-spy and PyTorch cut a path down to its package. */
const PACKAGE = new RegExp(
  `^(${words(`numpy scipy pandas h5py numba llvmlite torch torchvision jax jaxlib tensorflow keras
    sklearn skimage matplotlib PIL xarray dask zarr allel msprime tskit astropy Bio networkx sympy
    statsmodels polars transformers joblib tqdm pyarrow requests urllib3? http email xml sqlite3
    concurrent multiprocessing importlib asyncio collections json re logging encodings ctypes`)})/`,
);

const STANDARD_MODULE = modules(`threading queue selectors subprocess socket ssl weakref _weakrefset
  abc functools contextlib copy copyreg enum typing inspect textwrap random os pathlib posixpath
  genericpath pickle gzip zipfile tarfile shutil tempfile csv codecs warnings runpy cProfile re
  sre_\\w+ argparse dataclasses fractions heapq tokenize traceback _strptime _compression`);

/** `python -m cProfile` prints no folders, so well-known modules go by their file's name alone. */
const MODULES = Object.entries({
  numpy: modules(`fromnumeric numeric numerictypes multiarray _methods _?function_base(_impl)?
    _?shape_base(_impl)? _?arraysetops(_impl)? _?linalg _?npyio(_impl)? einsumfunc _pocketfft
    _?stride_tricks(_impl)? _?nanfunctions(_impl)? _?twodim_base(_impl)? _ufunc_config`),
  scipy: modules(`_distn_infrastructure _continuous_distns _discrete_distns _stats_py
    _axis_nan_policy _multivariate _interpolate _decomp\\w*`),
  pandas: modules(`frame series generic indexing managers blocks construction apply groupby grouper
    cast missing range concat merge accessor object_array string_ readers c_parser_wrapper csvs
    nanops array_ops arraylike algorithms rolling datetimes categorical`),
  h5py: modules("group dataset files attrs selections"),
  numba: modules(`dispatcher compiler(_machinery|_lock)? typeinfer lowering codegen ffi caching
    (un)?typed_passes`),
  torch: modules("dataloader _tensor grad_mode"),
  other: modules(`_(?!_main__)\\w+ base common thread decoder encoder connection popen_\\w+ pool
    base_events pyplot artist axis backend_\\w+`),
});

const BUILT_IN =
  /^[<{](built-in |method |function |\w+(\.\w+)+\})|^\((program|idle|garbage collector|no stack|unnamed|short spans)\)$|_\[k\]$/;

const TORCH =
  /^(aten|prims?|c10d|torch|autograd)::|^(cuda|cu|hip|ze)[A-Z]|^(ur|pi)(Enqueue|Queue|Event)|^(nccl|gloo):|Backward\d*$|^enumerate\(DataLoader\)#/;

/** A frame that a profiler puts around a thread, a process or a step. It is nobody's function. */
export function isMarker({ name }: Frame): boolean {
  return /^(thread \(|process \d|ProfilerStep\b)/.test(name);
}

/** A trace has only names: PyTorch writes `path(line): function`, VizTracer `function (path:line)`. */
export function parsedFrame(frame: Frame): Frame {
  if (frame.file || frame.name.length > 2000 || isMarker(frame)) return frame;
  const { name, file, line } =
    (
      /^(?<file>.+?)\((?<line>\d{1,9})\): (?<name>.+)/.exec(frame.name) ??
      /^(?<name>\S+) \((?<file>.+):(?<line>\d{1,9})\)$/.exec(frame.name)
    )?.groups ?? {};
  return file ? { name, file, line: Number(line) } : frame;
}

/** Python names a method with its object's address, which differs from object to object and from run to run. */
export function withoutAddress(name: string): string {
  return name.endsWith(">") ? name.replace(/ at 0x[\da-f]+>$/i, ">") : name;
}

export function sourceOf(frame: Frame): string {
  return (parsedFrame(frame).file ?? "").replaceAll("\\", "/");
}

/** Whether the folders have been cut from every path, as in the table that cProfile prints. */
export function lacksFolders(frames: readonly Frame[]): boolean {
  return !frames.some((frame) => sourceOf(frame).includes("/"));
}

/**
 * The library of each frame: a package's name, "other", or null for the user's own. The frames are
 * judged together, since a bare `dataset.py` is h5py's only where no path has its folders.
 */
export function librariesOf(frames: readonly Frame[]): (string | null)[] {
  const sources = frames.map(sourceOf);
  const hasFullPaths = sources.some((source) => INSTALLED.test(source));
  const isBare = lacksFolders(frames);
  const scripts = new Set(sources.filter((_, at) => frames[at].name === "main"));
  const goRoot = sources
    .find((source) => /\/src\/runtime\/\w+\.go$/.test(source))
    ?.replace(/runtime\/\w+\.go$/, "");
  return frames.map((frame, at) => {
    const source = sources[at];
    if (source === "") {
      if (TORCH.test(frame.name)) return "torch";
      if (!BUILT_IN.test(frame.name) && !isMarker(frame)) return null;
      return /\b(numpy|scipy|pandas|torch|h5py)\b/.exec(frame.name)?.[1] ?? "other";
    }
    if (INSTALLED.test(source)) return /-packages\/(\w+)\//.exec(source)?.[1] ?? "other";
    if (goRoot && source.startsWith(goRoot)) return "other";
    const inPackage = PACKAGE.exec(source)?.[1];
    if (inPackage || RUNTIME.test(source)) return inPackage ?? "other";
    if (hasFullPaths || scripts.has(source)) return null;
    if (STANDARD_MODULE.test(source)) return "other";
    return (isBare && MODULES.find(([, names]) => names.test(source))?.[0]) || null;
  });
}

/** As in "stats.py:10", or empty. */
export function placeOf({ file, line }: Frame): string {
  if (!file) return "";
  const name = file.slice(Math.max(file.lastIndexOf("/"), file.lastIndexOf("\\")) + 1);
  return line ? `${name}:${line}` : name;
}

export function labelOf(frame: Frame): string {
  return frame.file ? `${frame.name} (${placeOf(frame)})` : frame.name;
}
