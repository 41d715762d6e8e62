import { examine } from "../../domains/hdf5/examine";
import type { RunStudy } from "../runner";
import type { Parts } from "./study";

export const runStudy: RunStudy<Parts> = (run, [{ ref }], params) => examine(run, ref, params);
