import { parentPort } from "node:worker_threads";
import { expose } from "comlink";
import nodeEndpoint from "comlink/dist/esm/node-adapter.mjs";
import { TaskRunner } from "../engine/task-runner";
import { loadTasks } from "../studies/runners";

if (parentPort) expose(new TaskRunner(loadTasks), nodeEndpoint(parentPort));
