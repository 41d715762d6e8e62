/** Time that goes into h5py or a just-in-time compiler. */
import { fix, snippet } from "../../../findings/fix";
import {
  formatCount,
  formatPercent,
  formatRatio,
  formatSeconds,
  plural,
  sentences,
} from "../../../report/format";
import cacheCompiled from "../snippets/cache_compiled.py?raw";
import indexOnce from "../snippets/index_once.py?raw";
import readBlocks from "../snippets/read_blocks.py?raw";
import { patternRule, severityOf, shareOfWork } from "./common";

/** A look-up whose metadata is in HDF5's cache takes tens of microseconds. */
const SLOW_LOOKUP_SECONDS = 5e-4;
const SMALL_READ_SECONDS = 2e-4;

const lookups = patternRule("lookups", (found, answer) => {
  const { calls, reading, perCallElsewhere, openings } = found;
  const { weight, percent, cost, mostGain, ownerName, ownerAndPlace } = found;
  const each = calls ? found.time / calls : 0;
  const evidence = sentences(
    `${ownerAndPlace} opens HDF5 objects by name, through h5py/_hl/group.py, for ${cost}${calls ? `: ${plural(calls, "look-up")} of ${formatSeconds(each)}` : ""}.`,
    reading > 0
      ? `Reading data takes ${formatPercent(reading / answer.evidence.basis)}.`
      : "No reading of data shows.",
    openings &&
      `It also opens a file ${formatCount(openings)} times: if that is one file, keep it open.`,
    perCallElsewhere &&
      each > 2 * perCallElsewhere &&
      `In another table of this text one takes ${formatSeconds(perCallElsewhere)}, so here they are ${formatRatio(each / perCallElsewhere)} slower.`,
    each > SLOW_LOOKUP_SECONDS &&
      "That is slow for a look-up: likely the group's names outgrow HDF5's metadata cache, or the metadata is scattered on slow storage. Drop the HDF5 file here to tell which.",
    `The time is in h5py and the HDF5 library, where a compiler cannot help. Doing without the look-ups gains ${mostGain}.`,
  );
  return {
    rule: "hdf5-lookups",
    severity: calls !== null && calls < 87 ? "info" : severityOf(weight),
    title: `${ownerName} spends ${percent} of the time looking up HDF5 objects by name`,
    evidence,
    fix: fix(
      "Look each object up once, and keep what you need of it in one index. If you write the file, merge its small datasets.",
      snippet("python", indexOnce),
    ),
    study: "hdf5",
    events: calls,
  };
});

const reads = patternRule("reads", (found, answer) => {
  const { calls, weight, percent, cost, mostGain, ownerName, ownerAndPlace } = found;
  const each = calls ? found.time / calls : Infinity;
  const ofWork = shareOfWork(found, answer);
  const isSmall = each < SMALL_READ_SECONDS;
  // Data has to be read, and a program that uses all it reads spends some time on that too.
  const wastes = (calls ?? Infinity) > 7 && ofWork >= (calls && calls >= 870 ? 0.85 : 0.97);
  const cause = isSmall
    ? "Reads that small are mostly h5py's overhead for a call."
    : "Likely each read unpacks whole chunks to use a small part of them; or there is simply that much data. To tell, compare what you select with dataset.chunks, or drop the HDF5 file here.";
  return {
    rule: "hdf5-reads",
    severity: isSmall ? severityOf(weight, 0.4) : wastes ? "medium" : "info",
    title: `${ownerName} spends ${percent} of the time ${calls && calls > 1 ? `in ${formatCount(calls)} reads of` : "reading"} HDF5 data`,
    evidence: `${ownerAndPlace} reads datasets, through h5py/_hl/dataset.py, for ${cost}${calls ? `, at ${formatSeconds(each)} a read` : ""}. ${cause} The time is already in native code, so a compiler cannot help. Better reads gain ${mostGain}.`,
    fix: fix(
      "Read large blocks that follow the chunks, and select from them in memory:",
      snippet("python", readBlocks),
    ),
    study: "hdf5",
    events: calls,
  };
});

const COMPILER_FIXES = {
  Numba: fix(
    "Keep the compiled code on disk, and time the second call:",
    snippet("python", cacheCompiled),
  ),
  JAX: "Set JAX_COMPILATION_CACHE_DIR to keep compiled code, and time the second call. Every new shape of argument compiles again, so pad to a few shapes.",
  "torch.compile":
    "Run a few steps before you time or profile. TORCH_LOGS=recompiles shows whether it keeps compiling, and why.",
};

const compiling = patternRule("compiling", (found) => {
  const { callee, weight, percent, cost, mostGain, ownerAndPlace } = found;
  return {
    rule: "jit-compile",
    severity: severityOf(weight, 0.4),
    title: `${found.tool} spends ${percent} of the time compiling, not running`,
    evidence: `${ownerAndPlace} waits in ${callee.name} for ${cost}${found.calls && callee.name.includes("compile") ? `, over ${plural(found.calls, "compilation")}` : ""}. The compiler is the cost here. It is paid once in each process, whatever the size of the data, and profiling inflates it. Not compiling again gains ${mostGain}.`,
    fix: COMPILER_FIXES[found.tool],
    study: "introgression",
  };
});

export const LIBRARY_RULES = [lookups, reads, compiling];
