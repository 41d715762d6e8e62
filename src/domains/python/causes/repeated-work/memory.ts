/** The decorator that makes a function remember its results, and whether that is safe. */
import { isSetLater, laterChangesTo } from "../../program/changes";
import type { Program } from "../../program/program";
import type { Value } from "../../recording";
import { indent } from "../../syntax/edit";
import { dottedName, is } from "../../syntax/query";
import type { Draft } from "../draft";
import type { Read } from "./reads";

export interface Memory {
  /** How arguments are told apart: by `==`, by being the same objects, by viewing the same memory, or by every byte. */
  by: "value" | "identity" | "place" | "content";
  /** How many results are kept. */
  most: number;
  /** Each caller gets a copy of the result. */
  copies: boolean;
}

export const MOST_BYTES = 2 ** 27;
/** Of a dictionary's entry with a small key. */
const ENTRY_BYTES = 256;

export const isHashable = (value: Value | undefined): boolean =>
  /number|text|function/.test(value?.kind ?? "")
    ? value!.type !== "bytearray"
    : /^(?:NoneType|bool|pathlib\..*|datetime\.\w+)$/.test(value?.type ?? "") ||
      (value?.kind === "tuple" &&
        (value.length ?? 0) <= 64 &&
        (value.items ?? []).every((type) =>
          /^(?:int|float|str|bool|numpy\.(?:int|float)\d+)$/.test(type),
        ));

function weightOf(value: Value | undefined): number {
  if (!value) return 0;
  const { bytes, shape, length, kind } = value;
  const isCrowd = value.items?.some((type) => !/^(?:int|float|str|bool)$/.test(type));
  const perItem = kind === "text" ? 1 : isCrowd ? 16_384 : 64;
  return (
    bytes ??
    shape?.reduce((a, b) => a * b, 8) ??
    (length === undefined ? (kind === "other" ? 2 ** 20 : 0) : length * perItem)
  );
}

/** As many as fit, as a power of two. */
export function capacityFor(held: (Value | undefined)[]): number {
  const bytes = held.reduce((total, value) => total + weightOf(value), ENTRY_BYTES);
  return Math.max(8, 2 ** Math.floor(Math.log2(MOST_BYTES / bytes)));
}

/** The first of some reads whose value may be another by the next call. */
export const firstUnsettled = (program: Program, reads: Read[]): string | undefined =>
  reads
    .filter((read) => isSetLater(program, read) || laterChangesTo(program, read).length > 0)
    .map((read) => dottedName(read) ?? (is(read, "Attribute") ? read.attr : ""))[0];

function keyMaker({ by }: Memory, library: (name: string) => string): string {
  if (by === "content")
    return `def key_of(value):\n\treturn ${library("hashlib.sha1")}(${library("pickle.dumps")}(value)).digest()`;
  const remade = [
    "if isinstance(value, (range, slice)):",
    "\treturn repr(value)",
    "if type(value) in (list, tuple) and len(value) <= 1000:",
    "\treturn type(value), *map(key_of, value)",
    `if type(value).__name__ == "ndarray" and not value.dtype.hasobject:`,
    "\tif value.size <= 1000:",
    "\t\treturn value.shape, value.dtype, value.tobytes()",
    "\treturn repr(value.__array_interface__)",
  ];
  const body = [
    `if isinstance(value, (${library("numbers.Number")}, str)):`,
    "\treturn type(value), value",
    ...(by === "place" ? remade : []),
    "return id(value)",
  ];
  return `def key_of(value):\n${indent(body.join("\n"))}`;
}

const definitionOf =
  (memory: Memory) =>
  (name: string, library: (name: string) => string): string => {
    const { by, most, copies } = memory;
    const isHeld = by !== "content";
    const wraps = library("functools.wraps");
    const body = [
      `"""Reuses the last ${most} results.${isHeld ? " Arguments must not be changed between calls." : ""}"""`,
      "known = {}",
      "",
      keyMaker(memory, library),
      "",
      `@${wraps}(function)`,
      "def recall(*args, **named):",
      "\tkey = (*named, *map(key_of, (*args, *named.values())))",
      ...(isHeld ? ["\t# Holding the arguments keeps other objects from taking their place."] : []),
      `\tentry = known.pop(key, None) or [function(*args, **named)${isHeld ? ", args, named" : ""}]`,
      "\tknown[key] = entry",
      `\tif len(known) > ${most}:`,
      "\t\tknown.pop(next(iter(known)), None)",
      `\treturn ${copies ? `${library("copy.deepcopy")}(entry[0])` : "entry[0]"}`,
      "",
      "return recall",
    ];
    return `def ${name}(function):\n${indent(body.join("\n"))}`;
  };

/** Without its `@`. */
export function decoratorFor(
  draft: Draft,
  memory: Memory,
  top: Parameters<Draft["library"]>[1],
): string {
  if (memory.by === "value" && !memory.copies)
    return `${draft.library("functools.lru_cache", top)}(maxsize=${memory.most}, typed=True)`;
  const own: Memory = { ...memory, by: memory.by === "value" ? "place" : memory.by };
  return draft.helper("remembered", definitionOf(own), JSON.stringify(own));
}
