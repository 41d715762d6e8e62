/** The path, shape and type of every dataset, as text that is handed over as it is made. */
import { quotedCell } from "../../document/quoting";
import type { FileRef } from "../../io/source";
import { MetadataFile } from "./format/file";
import type { Summarise } from "./format/load";
import type { Dataset } from "./format/objects";
import { openOverlapped, type OverlappedSource } from "./format/source";
import { walk, type Folder, type Visitor } from "./format/walk";

export { READS_AT_ONCE } from "./format/file";
export { isSlowToRead } from "./format/source";

export type CatalogueFormat = "csv" | "json";

export interface CataloguePart {
  text: string;
  fraction: number;
}

interface Writer {
  start: string;
  /** A path that matches needs quotes or escapes. */
  special: RegExp;
  /** A row is `open`, a plain path, and `close`. */
  open(isFirst: boolean): string;
  close(shape: string, dtype: string): string;
  /** The same row, for any path. */
  escaped(open: string, path: string, close: string): string;
  /** The first character of `close`, which no plain path holds. */
  pathEnd: string;
  end: string;
}

const WRITERS: Record<CatalogueFormat, Writer> = {
  csv: {
    start: "path,shape,dtype\n",
    special: /[",\r\n]/,
    // A path starts with a slash, so no spreadsheet takes it for a formula.
    open: () => "",
    close: (shape, dtype) => `,"${shape}",${dtype}\n`,
    escaped: (open, path, close) => open + quotedCell(path) + close,
    pathEnd: ",",
    end: "",
  },
  json: {
    start: "[",
    special: /["\\\p{Cc}]/u,
    open: (isFirst) => (isFirst ? '\n{"path":"' : ',\n{"path":"'),
    close: (shape, dtype) => `","shape":${shape},"dtype":"${dtype}"}`,
    escaped: (open, path, close) => open + JSON.stringify(path).slice(1, -1) + close,
    pathEnd: '"',
    end: "\n]\n",
  },
};

/** Ends each row of a summary. No name can hold it. */
const END = "\0";
const RECALLED = 256;

function shapeOf(shape: Dataset["shape"]): string {
  if (!shape) return "null";
  let sizes = "";
  for (const size of shape) sizes += sizes === "" ? size : `,${size}`;
  return `[${sizes}]`;
}

function isSameShape(a: Dataset["shape"], b: Dataset["shape"]): boolean {
  if (!a || a.length !== b?.length) return a === b;
  for (let axis = 0; axis < a.length; axis++) if (a[axis] !== b[axis]) return false;
  return true;
}

/** Members are often alike. One string then stands for them all, which spares the garbage collector. */
function recalling(summarise: Summarise): Summarise {
  type Known = Pick<Dataset, "shape" | "type"> & { path: string; summary: string | undefined };
  const slots: (Known | undefined)[] = Array.from({ length: RECALLED });
  return (path, shape, type) => {
    let hash = path.length;
    for (let axis = 0; shape && axis < shape.length; axis++) hash = (31 * hash + shape[axis]) | 0;
    const known = slots[hash & (RECALLED - 1)];
    if (known?.type === type && known.path === path && isSameShape(known.shape, shape)) {
      return known.summary;
    }
    const summary = summarise(path, shape, type);
    slots[hash & (RECALLED - 1)] = { path, shape, type, summary };
    return summary;
  };
}

export async function* catalogue(
  source: OverlappedSource,
  format: CatalogueFormat,
): AsyncGenerator<CataloguePart, void> {
  const writer = WRITERS[format];
  let text = writer.start;
  let rows = 0;
  let folder = { path: "", isSpecial: false };
  /** `tail` is the row from the end of `name` on. */
  function add({ path }: Folder, name: string, tail: string): void {
    const open = writer.open(rows++ === 0);
    if (path !== folder.path) folder = { path, isSpecial: writer.special.test(path) };
    if (folder.isSpecial || writer.special.test(name)) {
      const end = tail.indexOf(writer.pathEnd);
      text += writer.escaped(open, `${path}/${name}${tail.slice(0, end)}`, tail.slice(end));
    } else text += `${open}${path}/${name}${tail}`;
  }
  const visitor: Visitor = {
    object(parent, name, object) {
      if (object.kind === "dataset")
        add(parent, name, writer.close(shapeOf(object.shape), object.type.dtype));
    },
    summaries: {
      of: recalling((path, shape, { dtype }) =>
        writer.special.test(path) ? undefined : path + writer.close(shapeOf(shape), dtype) + END,
      ),
      visit(parent, name, summary) {
        // `split` takes several times as long.
        for (let from = 0, to; from < summary.length; from = to + 1) {
          to = summary.indexOf(END, from);
          add(parent, name, summary.slice(from, to));
        }
      },
    },
  };
  for await (const fraction of walk(new MetadataFile(source), visitor)) {
    // Nothing is written for a file that fails before its first dataset.
    yield { text: rows > 0 ? text : "", fraction };
    if (rows > 0) text = "";
  }
  yield { text: text + writer.end, fraction: 1 };
}

/** Opens the file, which must be unpacked, and closes it at the end. */
export async function* catalogueOf(
  file: FileRef,
  format: CatalogueFormat,
): AsyncGenerator<CataloguePart, void> {
  const source = openOverlapped(file);
  try {
    yield* catalogue(source, format);
  } finally {
    source.close();
  }
}
