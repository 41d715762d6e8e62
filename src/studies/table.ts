import { formatNames, quote } from "../report/format";
import { InputError } from "../report/input-error";
import type { Settings } from "../session/settings";
import type { Study } from "./study";

export interface Sample {
  /** The complaint that it answers, and what it is. */
  question: string;
  detail: string;
  /** One of the five cases, which the empty page puts first. */
  isCase?: boolean;
  /** In public/samples. None where the study makes its own data. */
  files: string[];
  settings?: Settings;
}

/** What the empty page knows of a study before loading it. Keep it to plain data. */
export interface Entry {
  title: string;
  /** Its place on the empty page, and among studies that claim a file equally. */
  order: number;
  /** A line in the list of what can be dropped. */
  reads?: { what: string; formats: string };
  /** How to get such a file: shell or code lines by the name of the tool. */
  recipes?: Record<string, string>;
  /** The first is what the command runs when it is given no file. */
  samples: Sample[];
}

const entries = import.meta.glob<Entry>("./*/listing.ts", { eager: true, import: "entry" });

export const STUDIES: Record<string, Entry> = Object.fromEntries(
  Object.entries(entries)
    .toSorted(([, a], [, b]) => a.order - b.order)
    .map(([path, entry]) => [path.split("/")[1], entry]),
);

export function isStudy(name: string): boolean {
  return Object.hasOwn(STUDIES, name);
}

type Modules<Module> = Record<string, () => Promise<Module>>;

/** One module of a study, if it has it, from an `import.meta.glob` over all their folders. */
export function findPart<Module>(
  modules: Modules<Module>,
  id: string,
): Promise<Module> | undefined {
  const path = isStudy(id) && Object.keys(modules).find((each) => each.includes(`/${id}/`));
  return path ? modules[path]() : undefined;
}

export function loadPart<Module>(modules: Modules<Module>, id: string): Promise<Module> {
  const part = findPart(modules, id);
  if (part) return part;
  const known = formatNames(Object.keys(STUDIES), 20);
  throw new InputError(
    `This whyslow has no study named ${quote(id)}; it has ${known}. A newer one may.`,
  );
}

export async function loadStudy(id: string): Promise<Study> {
  return (await loadPart(import.meta.glob<{ study: Study }>("./*/study.ts"), id)).study;
}
