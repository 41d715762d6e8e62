import { found, type Detector } from "../detector";
import { detailsOf } from "../python-loop/detect";
import { scalarNests } from "../python-loop/nests";
import { tinyOps } from "./rule";

export const detectTinyOps: Detector = (program) =>
  scalarNests(program)
    .filter(({ isTensor }) => isTensor)
    .map((nest) => {
      const isOnGpu = nest.operands.some(({ device = "cpu" }) => device !== "cpu");
      return found(tinyOps, detailsOf(program, nest, { isOnGpu }));
    });
