/** Tells the user's own functions from those of libraries and runtimes. */
import type { Frame } from "./schema";

const words = (list: string): string => list.trim().split(/\s+/).join("|");

const INSTALLED =
  /(^|\/)((site|dist)-packages|node_modules|lib(64)?\/python[\d.t]*|python[\d.]*\/lib|(ana|mini)(conda|forge)\d?\/(envs\/[^/]+\/)?lib)\/|^(<frozen |<__array_function__|node:|internal\/|native |\/usr\/(lib|include)\/)|\.(so[.\d]*|dylib|dll)$/i;

/** py-spy and PyTorch cut a path down to its package. */
const PACKAGE = new RegExp(
  `^(${words(`numpy scipy pandas h5py numba llvmlite torch torchvision jax jaxlib tensorflow keras
    sklearn matplotlib xarray dask zarr allel msprime tskit joblib tqdm pyarrow concurrent
    multiprocessing importlib asyncio collections json re logging encodings ctypes`)})/`,
);

/** `python -m cProfile` prints no folders, so well-known modules go by their file's name alone. */
const MODULE = new RegExp(
  `^(_(?!_main__)\\w+|${words(`threading thread queue selectors subprocess socket ssl weakref abc
    functools contextlib copy enum typing inspect textwrap random os pathlib posixpath genericpath
    pickle gzip csv decoder encoder codecs warnings runpy cProfile re sre_\\w+ connection popen_\\w+
    fromnumeric numeric numerictypes multiarray function_base shape_base arraysetops linalg npyio
    einsumfunc stride_tricks frame series generic indexing managers blocks construction apply groupby
    cast common missing range base group dataset files attrs selections dispatcher compiler\\w*
    typeinfer lowering codegen ffi (un)?typed_passes dataloader`)})\\.py$`,
);

const BUILT_IN =
  /^[<{](built-in |method |function |\w+(\.\w+)+\})|^\((program|idle|garbage collector|no stack|unnamed|short spans)\)$|^(thread \(|process \d)|_\[k\]$/;

const TORCH =
  /^(aten|prims?|c10d|torch|autograd)::|^(cuda|cu|hip)[A-Z]|^(nccl|gloo):|Backward\d*$|^(ProfilerStep|enumerate\(DataLoader\))#/;

/** PyTorch names a Python call `path(line): function`. */
export function sourceOf({ name, file }: Frame): string {
  return (file ?? /^(.+?)\(\d+\): /.exec(name)?.[1] ?? "").replaceAll("\\", "/");
}

export function isLibrary(frame: Frame): boolean {
  const source = sourceOf(frame);
  if (source === "") return BUILT_IN.test(frame.name) || TORCH.test(frame.name);
  return INSTALLED.test(source) || PACKAGE.test(source) || MODULE.test(source);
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
