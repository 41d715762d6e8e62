import type { TasksClass } from "../engine/task-runner";
import { loadPart } from "./table";

export async function loadTasks(study: string): Promise<TasksClass> {
  return (await loadPart(import.meta.glob<{ Tasks: TasksClass }>("./*/tasks.ts"), study)).Tasks;
}
