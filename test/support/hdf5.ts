/** HDF5 files written by the library at test time, and whyslow's own reader over them. */
import type { File } from "h5wasm";
import { hdf5File } from "../../scripts/samples/hdf5.mjs";
import { seededRandom } from "../../scripts/samples/random.mjs";
import { catalogue } from "../../src/domains/hdf5/catalogue";
import { openOverlapped, type OverlappedSource } from "../../src/domains/hdf5/format/source";

export const FORMATS = ["earliest", "v108", "v110", "latest"] as const;

export function written(write: (file: File) => void, format = "earliest"): Promise<Buffer> {
  return hdf5File(write, [format, "latest"]);
}

export function noise(length: number, top = 16) {
  const random = seededRandom(length);
  return Float32Array.from({ length }, () => Math.floor(random() * top));
}

export function sourceOf(bytes: Uint8Array) {
  return openOverlapped({ name: "test.h5", size: bytes.length, bytes });
}

export async function indexOf(source: OverlappedSource, format: "csv" | "json" = "json") {
  let all = "";
  for await (const { text } of catalogue(source, format)) all += text;
  return format === "json" ? JSON.parse(all) : all;
}

/** A little of every structure: each kind of group, link, type and chunk index. */
export function assorted(file: File, members = 40) {
  const types = file.create_group("types");
  for (const dtype of ["<b", "<B", "<h", "<H", "<i", "<I", "<f", "<d"])
    types.create_dataset({ name: dtype, data: [1, 2, 3], dtype });
  types.create_dataset({ name: "fixed", data: ["a", "bc"], dtype: "S7" });
  types.create_dataset({ name: "text", data: ["a", "bé"] });
  types.create_dataset({ name: "scalar", data: 1.5 });

  const chunked = file.create_group("chunked");
  const indexes = {
    single: { chunks: [12, 10] },
    fixed: { chunks: [5, 3] },
    extensible: { chunks: [1, 2], maxshape: [null, 10] },
    tree: { chunks: [1, 1], maxshape: [null, null] },
  };
  for (const [name, layout] of Object.entries(indexes)) {
    const array = { data: noise(120), shape: [12, 10], ...layout };
    chunked.create_dataset({ name, ...array });
    chunked.create_dataset({ name: `${name}-gzip`, ...array, compression: "gzip" });
  }

  const wide = file.create_group("wide");
  for (let member = 0; member < members; member++) {
    const group = wide.create_group(`m${(member * 7919) % members}`);
    group.create_dataset({ name: "eeg", data: noise(1 + (member % 5)) });
    if (member < 30) wide.create_attribute(`a${member}`, member);
  }

  const odd = file.create_group("odd", true);
  for (const name of ['a,"b"', "new\nline", "é", "\u{1f600}", "\uff5e", "x".repeat(300)])
    odd.create_dataset({ name, data: [1] });

  file.create_group("links");
  file.create_soft_link("/types/fixed", "/links/soft");
  file.create_soft_link("/nowhere", "/links/broken");
  file.create_soft_link("/links/circle", "/links/circle");
  file.create_external_link("other.h5", "/data", "/odd/outside");
}
