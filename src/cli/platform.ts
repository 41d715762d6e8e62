import { cpus, type } from "node:os";
import { setFlagsFromString } from "node:v8";
import { Worker } from "node:worker_threads";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import type { Thread } from "../engine/pool";
import type { Platform } from "../engine/run";
import { timerResolution } from "../engine/timer";
import { allottedCores } from "./cores";
import { installed } from "./installed";

/** Pieces leave much short-lived garbage; a small nursery frees it before it adds up. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 8 };

function spawn(): Thread {
  const worker = new Worker(installed("node/worker.js"), { resourceLimits: RESOURCE_LIMITS });
  worker.setMaxListeners(0);
  let terminated = false;
  return {
    endpoint: nodeEndpoint(worker),
    onCrash(listener) {
      worker.on("error", (error) => listener(error.message));
      worker.on("exit", (code) => terminated || listener(`it exited with code ${code}`));
    },
    terminate() {
      terminated = true;
      void worker.terminate();
    },
  };
}

export function nodePlatform(workersChosen: boolean): Platform {
  // With a worker on every core, each collection would wait for helper threads that have none.
  setFlagsFromString("--no-parallel-scavenge");
  const machine = {
    runtime: `Node ${process.versions.node}`,
    system: type(),
    processor: cpus()[0]?.model.trim(),
    ...allottedCores(workersChosen),
    timerResolution: timerResolution(),
  };
  return { machine, spawn };
}
