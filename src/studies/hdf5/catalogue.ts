/** The path, shape and type of every dataset, as text that is handed over as it is made. */
import type { MetadataFile } from "./format/file";
import type { Loaded } from "./format/load";
import type { Dataset } from "./format/objects";
import { walk, type Visitor } from "./format/walk";

export type CatalogueFormat = "csv" | "json";

export interface CataloguePart {
  text: string;
  fraction: number;
}

interface Writer {
  start: string;
  row(path: string, shape: string, dtype: string, isFirst: boolean): string;
  end: string;
}

const WRITERS: Record<CatalogueFormat, Writer> = {
  csv: {
    start: "path,shape,dtype\n",
    // A path starts with a slash, so no spreadsheet takes it for a formula.
    row: (path, shape, dtype) =>
      `${/[",\r\n]/.test(path) ? `"${path.replaceAll('"', '""')}"` : path},"${shape}",${dtype}\n`,
    end: "",
  },
  json: {
    start: "[",
    row: (path, shape, dtype, isFirst) =>
      `${isFirst ? "" : ","}\n{"path":${JSON.stringify(path)},"shape":${shape},"dtype":"${dtype}"}`,
    end: "\n]\n",
  },
};

/** No name can hold it. */
const SEPARATOR = "\0";

function shapeOf({ shape }: Dataset): string {
  return shape ? `[${shape.join()}]` : "null";
}

/** The relative path, shape and type of each dataset. */
function gather({ object, members, children }: Loaded, path: string, fields: string[]): string[] {
  if (object.kind === "dataset") fields.push(path, shapeOf(object), object.type.dtype);
  children?.forEach((child, at) => child && gather(child, `${path}/${members?.names[at]}`, fields));
  return fields;
}

export async function* catalogue(
  file: MetadataFile,
  format: CatalogueFormat,
): AsyncGenerator<CataloguePart, void> {
  const writer = WRITERS[format];
  let text = writer.start;
  let rows = 0;
  function add(path: string, shape: string, dtype: string): void {
    text += writer.row(path, shape, dtype, rows++ === 0);
  }
  const visitor: Visitor = {
    object(parent, name, object) {
      if (object.kind === "dataset")
        add(`${parent.path}/${name}`, shapeOf(object), object.type.dtype);
    },
    summaries: {
      of: (loaded) => gather(loaded, "", []).join(SEPARATOR),
      visit(parent, name, summary) {
        const fields = summary.split(SEPARATOR);
        for (let at = 0; at + 2 < fields.length; at += 3) {
          add(`${parent.path}/${name}${fields[at]}`, fields[at + 1], fields[at + 2]);
        }
      },
    },
  };
  for await (const fraction of walk(file, visitor)) {
    // Nothing is written for a file that fails before its first dataset.
    yield { text: rows > 0 ? text : "", fraction };
    if (rows > 0) text = "";
  }
  yield { text: text + writer.end, fraction: 1 };
}
