// Bundled into one script with no imports, since the sandbox can load nothing.
import { expose } from "comlink";
import { TaskRunner } from "../../../../engine/task-runner";
import { Tasks } from "../../../../domains/kernel-module/tasks";

addEventListener("message", ({ ports }) => expose(new TaskRunner(async () => Tasks), ports[0]), {
  once: true,
});
