import { statSync } from "node:fs";
import { fileError, InputError } from "../report/input-error";
import { chooseStudy, isSavedReport } from "../session/choose";
import type { RunRequest } from "../session/execute";
import { identify } from "../session/identify";
import type { Settings } from "../session/settings";
import { isStudy, STUDIES, STUDY_IDS } from "../studies/table";
import { fileAt, inputFiles } from "./files";
import { installed } from "./installed";

const isFile = (path: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isFile() ?? false;

/** The operands are files, a study and files, or a study alone or with a sample's name. */
export async function requestFor(
  operands: readonly string[],
  settings: Settings,
  populations?: string,
): Promise<RunRequest> {
  const [first, ...rest] = operands;
  if (first === undefined) {
    throw new InputError(`Name a file, or a study to run on its sample: ${STUDY_IDS.join(", ")}.`);
  }
  if (!isStudy(first) || isFile(first)) {
    const files = await inputFiles(operands, populations);
    const saved = files.find(isSavedReport);
    if (saved)
      throw fileError(
        saved.ref.name,
        null,
        "no study reads this JSON. If it is a saved Report, use whyslow show.",
      );
    return { ...chooseStudy(files), settings };
  }
  const { samples } = STUDIES[first];
  const named = samples.find(({ name }) => rest.length === 1 && name === rest[0] && !isFile(name));
  const paths = named ? [] : rest;
  const files = await inputFiles(paths, populations, first);
  if (paths.length > 0) return { ...chooseStudy(files, { named: first }), settings };

  const sample = named ?? samples.at(0);
  if (!sample) throw new InputError(`The study ${first} has no sample: name a file too.`);
  const refs = sample.files.map((name) => ({ ...fileAt(installed(`web/samples/${name}`)), name }));
  const choice = chooseStudy(files, { named: first, earlier: await identify(refs, first) });
  return { ...choice, settings: { ...sample.settings, ...settings }, isSample: files.length === 0 };
}
