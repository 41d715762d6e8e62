// Bundled into one script with no imports, since the sandbox can load nothing.
import { expose } from "comlink";
import { Host } from "../../../../engine/task-runner";
import { Tasks } from "../../../../studies/kernel/tasks";

addEventListener("message", ({ ports }) => expose(new Host(async () => Tasks), ports[0]), {
  once: true,
});
