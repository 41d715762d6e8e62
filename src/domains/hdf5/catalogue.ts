/** The path, shape and type of every dataset, as text that is handed over as it is made. */
import { quotedCell } from "../../document/delimited";
import type { FileRef } from "../../io/source";
import { MetadataFile } from "./format/file";
import type { Loaded } from "./format/load";
import type { Dataset } from "./format/objects";
import { openOverlapped, unpacked, type OverlappedSource } from "./format/source";
import { walk, type Visitor } from "./format/walk";

export type CatalogueFormat = "csv" | "json";

export interface CataloguePart {
  text: string;
  fraction: number;
}

interface Writer {
  start: string;
  /** A row up to the end of its path, and from there on. */
  path(path: string, isFirst: boolean): string;
  rest(dataset: Dataset): string;
  end: string;
}

const NEEDS_QUOTES = /[",\r\n]/;

const WRITERS: Record<CatalogueFormat, Writer> = {
  csv: {
    start: "path,shape,dtype\n",
    // A path starts with a slash, so no spreadsheet takes it for a formula.
    path: (path) => (NEEDS_QUOTES.test(path) ? quotedCell(path) : path),
    rest: (dataset) => `,"${shapeOf(dataset)}",${dataset.type.dtype}\n`,
    end: "",
  },
  json: {
    start: "[",
    path: (path, isFirst) => `${isFirst ? "" : ","}\n{"path":${JSON.stringify(path)}`,
    rest: (dataset) => `,"shape":${shapeOf(dataset)},"dtype":"${dataset.type.dtype}"}`,
    end: "\n]\n",
  },
};

/** Ends each field of a summary. No name can hold it. */
const END = "\0";

function shapeOf({ shape }: Dataset): string {
  if (!shape) return "null";
  let sizes = "";
  for (const size of shape) sizes += sizes === "" ? size : `,${size}`;
  return `[${sizes}]`;
}

/** For each dataset: its relative path, and the rest of its row. */
function gather(writer: Writer, loaded: Loaded, path: string, fields: string[]): string[] {
  const { object, members, children = [] } = loaded;
  if (object.kind === "dataset") fields.push(path, writer.rest(object));
  for (let at = 0; at < children.length; at++) {
    const child = children[at];
    if (child) gather(writer, child, `${path}/${members?.names[at]}`, fields);
  }
  return fields;
}

export async function* catalogue(
  source: OverlappedSource,
  format: CatalogueFormat,
): AsyncGenerator<CataloguePart, void> {
  const writer = WRITERS[format];
  let text = writer.start;
  let rows = 0;
  function add(path: string, rest: string): void {
    text += writer.path(path, rows++ === 0) + rest;
  }
  const visitor: Visitor = {
    object(parent, name, object) {
      if (object.kind === "dataset") add(`${parent.path}/${name}`, writer.rest(object));
    },
    summaries: {
      of: (loaded) => gather(writer, loaded, "", []).join(END),
      visit(parent, name, summary) {
        // `split` takes several times as long.
        for (let from = 0; from < summary.length;) {
          const middle = summary.indexOf(END, from);
          const next = summary.indexOf(END, middle + 1);
          const to = next < 0 ? summary.length : next;
          add(
            `${parent.path}/${name}${summary.slice(from, middle)}`,
            summary.slice(middle + 1, to),
          );
          from = to + 1;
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

/** Opens the file, which may be gzipped, and closes it at the end. */
export async function* catalogueOf(
  file: FileRef,
  format: CatalogueFormat,
): AsyncGenerator<CataloguePart, void> {
  const source = openOverlapped(unpacked(file));
  try {
    yield* catalogue(source, format);
  } finally {
    source.close();
  }
}
