import { formatNames, quote } from "../report/format";
import { InputError } from "../report/input-error";
import { listing as bert } from "./bert/listing";
import { listing as cnn } from "./cnn/listing";
import { listing as command } from "./command/listing";
import { listing as ema } from "./ema/listing";
import { listing as glm } from "./glm/listing";
import { listing as hdf5 } from "./hdf5/listing";
import { listing as introgression } from "./introgression/listing";
import { listing as kernel } from "./kernel/listing";
import { listing as matmul } from "./matmul/listing";
import { listing as power } from "./power/listing";
import { listing as profile } from "./profile/listing";
import { listing as program } from "./program/listing";
import { listing as suite } from "./suite/listing";
import { listing as svd } from "./svd/listing";
import type { Listing } from "./listing";
import type { Study } from "./study";

/** Every study. Once one is named here, the compiler asks for its line in each table. */
export interface PartsOf {
  introgression: import("./introgression/study").Parts;
  power: import("./power/study").Parts;
  ema: import("./ema/study").Parts;
  suite: import("./suite/study").Parts;
  matmul: import("./matmul/study").Parts;
  svd: import("./svd/study").Parts;
  cnn: import("./cnn/study").Parts;
  bert: import("./bert/study").Parts;
  glm: import("./glm/study").Parts;
  hdf5: import("./hdf5/study").Parts;
  program: import("./program/study").Parts;
  profile: import("./profile/study").Parts;
  command: import("./command/study").Parts;
  kernel: import("./kernel/study").Parts;
}

export type StudyId = keyof PartsOf;

type Table = { [Id in StudyId]: Listing & { load(): Promise<{ study: Study<PartsOf[Id]> }> } };

/** In the order of the empty page, which also decides between studies that match a file equally. */
export const STUDIES: Table = {
  introgression: { ...introgression, load: () => import("./introgression/study") },
  power: { ...power, load: () => import("./power/study") },
  ema: { ...ema, load: () => import("./ema/study") },
  suite: { ...suite, load: () => import("./suite/study") },
  matmul: { ...matmul, load: () => import("./matmul/study") },
  svd: { ...svd, load: () => import("./svd/study") },
  cnn: { ...cnn, load: () => import("./cnn/study") },
  bert: { ...bert, load: () => import("./bert/study") },
  glm: { ...glm, load: () => import("./glm/study") },
  hdf5: { ...hdf5, load: () => import("./hdf5/study") },
  program: { ...program, load: () => import("./program/study") },
  profile: { ...profile, load: () => import("./profile/study") },
  command: { ...command, load: () => import("./command/study") },
  kernel: { ...kernel, load: () => import("./kernel/study") },
};

export function isStudy(name: string): name is StudyId {
  return Object.hasOwn(STUDIES, name);
}

export const STUDY_IDS = Object.keys(STUDIES).filter(isStudy);

/** For a name that came from outside, such as a Report's. */
export function studyId(name: string): StudyId {
  if (isStudy(name)) return name;
  throw new InputError(
    `This whyslow has no study named ${quote(name)}; it has ${formatNames(STUDY_IDS, 20)}. A newer one may.`,
  );
}

/** For code that treats all studies alike. `STUDIES[id].load()` keeps the study's own types. */
export async function loadStudy(name: string): Promise<Study> {
  return (await STUDIES[studyId(name)].load()).study;
}
