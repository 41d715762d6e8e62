import type { FileKind } from "../io/sniff";
import { formatNames, quote } from "../report/format";
import { InputError } from "../report/input-error";
import type { Study } from "./study";

export interface Entry {
  /** The kinds of file that it studies, one at a time. */
  takes: FileKind[];
  /** A kind of file that goes with those. */
  companion?: FileKind;
  /** The question that its sample answers, and the sample's files in public/samples. */
  sample: { question: string; detail: string; files: string[] };
}

export const STUDIES: Record<string, Entry> = {
  introgression: {
    takes: ["vcf", "hdf5"],
    companion: "text",
    sample: {
      question: "A compiler and a second core changed nothing",
      detail: "Introgression statistics on simulated genotypes",
      files: ["quartet.vcf.gz", "quartet.populations.txt"],
    },
  },
};

export function isStudy(name: string): boolean {
  return Object.hasOwn(STUDIES, name);
}

/** One module of a study, from the result of an `import.meta.glob` over all their folders. */
export function loadPart<Module>(
  modules: Record<string, () => Promise<Module>>,
  id: string,
): Promise<Module> {
  const path = isStudy(id) && Object.keys(modules).find((each) => each.includes(`/${id}/`));
  if (path) return modules[path]();
  const known = formatNames(Object.keys(STUDIES), 20);
  throw new InputError(
    `This whyslow has no study named ${quote(id)}; it has ${known}. A newer one may.`,
  );
}

export async function loadStudy(id: string): Promise<Study> {
  return (await loadPart(import.meta.glob<{ study: Study }>("./*/study.ts"), id)).study;
}
