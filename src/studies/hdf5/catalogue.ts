/** The path, shape and type of every dataset, as text that is handed over as it is made. */
import type { MetadataFile } from "./format/file";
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

export async function* catalogue(
  file: MetadataFile,
  format: CatalogueFormat,
): AsyncGenerator<CataloguePart, void> {
  const writer = WRITERS[format];
  let text = writer.start;
  let rows = 0;
  const visitor: Visitor = {
    object(parent, name, object) {
      if (object.kind !== "dataset") return;
      const shape = object.shape ? `[${object.shape.join(",")}]` : "null";
      text += writer.row(`${parent.path}/${name}`, shape, object.type.dtype, rows++ === 0);
    },
  };
  for await (const fraction of walk(file, visitor)) {
    // Nothing is written for a file that fails before its first dataset.
    yield { text: rows > 0 ? text : "", fraction };
    if (rows > 0) text = "";
  }
  yield { text: text + writer.end, fraction: 1 };
}
