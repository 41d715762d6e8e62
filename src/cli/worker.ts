import { parentPort } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { Host } from "../engine/task-runner";
import { loadTasks } from "../studies/tasks";

if (parentPort) expose(new Host(loadTasks), nodeEndpoint(parentPort));
