import { stalledShare } from "./stalls";
import { Tracer, type TaskTrace } from "./tracer";

/** The class whose methods a pool calls. Each worker gets its own instance, which may keep state. */
export type TasksClass<Tasks extends object = object> = new (tracer: Tracer) => Tasks;

/** The worker's side of a pool. */
export class TaskRunner {
  private tracer = new Tracer(0);
  private tasks: Record<string, (...args: unknown[]) => unknown> = {};
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly loadTasks: (study: string) => Promise<TasksClass>) {}

  /** Tasks run one after another even when they wait, so that spans nest. */
  private enqueue<T>(work: () => Promise<T>): Promise<T> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => this.tracer.take());
    return result;
  }

  start(study: string, origin: number): Promise<void> {
    return this.enqueue(async () => {
      this.tracer = new Tracer(origin);
      const Tasks = await this.loadTasks(study);
      this.tasks = new Tasks(this.tracer) as typeof this.tasks;
    });
  }

  stalledShare(seconds: number): number {
    return stalledShare(seconds);
  }

  run(label: string, task: string, args: unknown[]): Promise<{ value: unknown; trace: TaskTrace }> {
    return this.enqueue(async () => {
      const value = await this.tracer.spanAsync(label, () => this.tasks[task](...args));
      return { value, trace: this.tracer.take() };
    });
  }
}
