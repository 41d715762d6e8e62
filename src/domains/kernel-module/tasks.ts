import { BenchmarkTasks, type Runnable, type VariantContext } from "../../engine/benchmark/tasks";
import { DeviceError } from "../../engine/gpu/errors";
import { evenShares } from "../../engine/shares";
import { quote } from "../../report/format";
import { fileError } from "../../report/input-error";
import type { Outcome } from "./agreement";
import type { Spec } from "./benchmark";
import { digestOf } from "./input";
import { faultIn, loadModule, type KernelModule, type Outline, type Script } from "./module";
import { flatten } from "./results";
import { toolsFor } from "./tools";

export class Tasks extends BenchmarkTasks<Spec, Outcome> {
  private module?: Promise<KernelModule>;

  async outline(script: Script): Promise<Outline> {
    const { size, variants } = await (this.module ??= loadModule(script));
    return {
      size,
      variants: Object.entries(variants).map(([id, { wgsl }]) => ({
        id,
        backend: wgsl === undefined ? "js" : "webgpu",
      })),
    };
  }

  /** Each variant gets an input of its own. */
  protected async prepareVariant(
    { script, id, size, share }: Spec,
    context: VariantContext,
  ): Promise<Runnable<Outcome>> {
    const { setup, variants } = await (this.module ??= loadModule(script));
    const variant = variants[id];
    const fail = (error: unknown): never => {
      if (error instanceof DeviceError) throw error;
      throw faultIn(script, `the variant ${quote(id)} failed`, error);
    };
    const input = await (async () => setup?.(size))().catch((error: unknown) => {
      throw faultIn(script, "setup failed", error);
    });
    const { tools, tidy } = await toolsFor(id, variant.wgsl, context).catch(fail);
    const { hash, numbers } = digestOf(input);
    function requireSameInput(): void {
      if (digestOf(input).hash === hash) return;
      const cause = `the variant ${quote(id)} changes its input, so its later runs would do other work than its first. Let it work on a copy, and keep scratch space out of what setup returns.`;
      throw fileError(script.name, null, cause);
    }
    let result: unknown;
    let hasRun = false;
    async function run(): Promise<void> {
      try {
        result = await variant.run(input, tools);
        await tidy();
      } catch (error) {
        fail(error);
      }
    }
    return {
      async run() {
        await run();
        // A second run could undo the change.
        if (!hasRun) requireSameInput();
        hasRun = true;
      },
      async repeat(times) {
        const own = share
          ? evenShares(times * share.runs, share.workers)[share.worker].count
          : times;
        for (let done = 0; done < own; done++) await run();
      },
      result() {
        requireSameInput();
        try {
          const { values, precision } = flatten(result);
          const terms = Math.max(size ?? 1, numbers, values.length);
          return { values, precision: variant.wgsl === undefined ? precision : "float32", terms };
        } catch (error) {
          return fail(error);
        }
      },
    };
  }
}
