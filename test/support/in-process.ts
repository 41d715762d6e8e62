/** Runs studies from source, with their "workers" on this thread behind real message ports. */
import { expose } from "comlink";
import { vi } from "vitest";
import type { Platform } from "../../src/engine/run";
import { TaskRunner, type TasksClass } from "../../src/engine/task-runner";
import { InputError } from "../../src/report/input-error";
import { chooseStudy } from "../../src/session/choose";
import { execute } from "../../src/session/execute";
import { identify } from "../../src/session/identify";
import { loadTasks } from "../../src/studies/runners";

export const SILENT = { onEvent() {} };

export function inProcess(
  cores = 2,
  load: (study: string) => Promise<TasksClass> = loadTasks,
): Platform {
  return {
    machine: {
      runtime: "test",
      system: "test",
      cores,
      coresFrom: "chosen by the test",
      timerResolution: 1e-6,
    },
    spawn() {
      const { port1, port2 } = new MessageChannel();
      expose(new TaskRunner(load), port2);
      return { endpoint: port1, onCrash() {}, terminate: () => port1.close() };
    },
  };
}

export function fileOf(name: string, content: string | Uint8Array) {
  const bytes =
    typeof content === "string" ? new TextEncoder().encode(content) : new Uint8Array(content);
  return { name, size: bytes.length, bytes };
}

const NO_GPU = { gpu: { requestAdapter: async () => null } };

/** `files` maps names to contents. Unless `host` brings a GPU, the study is kept off the machine's own. */
export async function runStudy(
  files: Record<string, string | Uint8Array>,
  settings = {},
  named?: string,
  host: { navigator?: object; machine?: Partial<Platform["machine"]> } = {},
) {
  const inputs = await identify(
    Object.entries(files).map(([name, content]) => fileOf(name, content)),
  );
  const listener = {
    onEvent(event) {
      if (event.type === "question") throw new InputError(event.question.message);
    },
  };
  const request = { ...chooseStudy(inputs, { named }), settings };
  const platform = inProcess();
  Object.assign(platform.machine, host.machine);
  vi.stubGlobal("navigator", host.navigator ?? NO_GPU);
  try {
    return (await execute(request, platform, listener)).report;
  } finally {
    vi.unstubAllGlobals();
  }
}
