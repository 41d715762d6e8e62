/** Apart from table.ts, so that the page and a saved HTML file bundle no reader and no kernel. */
import type { TasksClass } from "../engine/task-runner";
import type { Runner } from "./runner";
import { studyId, type PartsOf, type StudyId } from "./table";

export const RUNNERS: { [Id in StudyId]: Runner<PartsOf[Id]> } = {
  introgression: {
    recognise: () => import("./introgression/recognise"),
    run: () => import("./introgression/run"),
    tasks: () => import("./introgression/tasks"),
  },
  power: {
    recognise: () => import("./power/recognise"),
    run: () => import("./power/run"),
    tasks: () => import("../domains/power/tasks"),
    merge: () => import("./power/merge"),
  },
  ema: {
    recognise: () => import("./ema/recognise"),
    run: () => import("./ema/run"),
    tasks: () => import("../domains/series/tasks"),
  },
  suite: {
    recognise: null,
    run: () => import("./suite/run"),
    tasks: () => import("./suite/tasks"),
  },
  matmul: {
    recognise: () => import("./matmul/recognise"),
    run: () => import("./matmul/run"),
    tasks: () => import("./matmul/tasks"),
  },
  svd: {
    recognise: () => import("./svd/recognise"),
    run: () => import("./svd/run"),
    tasks: () => import("./svd/tasks"),
  },
  cnn: {
    recognise: () => import("./cnn/recognise"),
    run: () => import("./cnn/run"),
    tasks: () => import("../domains/training/tasks"),
  },
  bert: {
    recognise: () => import("./bert/recognise"),
    run: () => import("./bert/run"),
    tasks: () => import("../domains/training/tasks"),
  },
  glm: {
    recognise: () => import("./glm/recognise"),
    run: () => import("./glm/run"),
    tasks: () => import("../domains/regression/tasks"),
  },
  hdf5: {
    recognise: () => import("./hdf5/recognise"),
    run: () => import("./hdf5/run"),
    tasks: () => import("../domains/hdf5/tasks"),
  },
  program: {
    recognise: () => import("./program/recognise"),
    run: () => import("./program/run"),
    tasks: null,
  },
  profile: {
    recognise: () => import("./profile/recognise"),
    run: () => import("./profile/run"),
    tasks: null,
  },
  command: {
    recognise: () => import("./command/recognise"),
    run: () => import("./command/run"),
    tasks: null,
    merge: () => import("./command/merge"),
  },
  kernel: {
    recognise: () => import("./kernel/recognise"),
    run: () => import("./kernel/run"),
    tasks: () => import("../domains/kernel-module/tasks"),
  },
};

export async function loadTasks(study: string): Promise<TasksClass> {
  const { tasks } = RUNNERS[studyId(study)];
  if (!tasks) throw new Error(`The study ${study} has no tasks for a worker.`);
  return (await tasks()).Tasks;
}
