import { hasSignature } from "../../domains/hdf5/signature";
import type { Recognise } from "../runner";

/** A gzipped file shows its signature only in the inflated head. */
export const recognise: Recognise = ({ kind, head }) =>
  kind === "hdf5" || hasSignature(head) ? { role: "HDF5 file", confidence: "likely" } : null;
