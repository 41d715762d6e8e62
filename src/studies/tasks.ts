import type { TasksClass } from "../engine/host";
import { loadPart } from "./registry";

export async function loadTasks(study: string): Promise<TasksClass> {
  return (await loadPart(import.meta.glob<{ Tasks: TasksClass }>("./*/tasks.ts"), study)).Tasks;
}
