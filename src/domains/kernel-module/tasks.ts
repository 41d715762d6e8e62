import { BenchmarkTasks, type Runnable, type VariantContext } from "../../engine/benchmark/tasks";
import { DeviceError } from "../../engine/gpu/errors";
import { evenShares } from "../../engine/shares";
import { quote } from "../../report/format";
import type { Spec } from "./benchmark";
import { faultIn, loadModule, type KernelModule, type Outline, type Script } from "./module";
import { flatten, type Returned } from "./results";
import { toolsFor } from "./tools";

export class Tasks extends BenchmarkTasks<Spec, Returned> {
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

  /** Each variant gets an input of its own, in case it changes it. */
  protected async prepareVariant(
    { script, id, size, share }: Spec,
    context: VariantContext,
  ): Promise<Runnable<Returned>> {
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
    let result: unknown;
    async function run(): Promise<void> {
      try {
        result = await variant.run(input, tools);
        await tidy();
      } catch (error) {
        fail(error);
      }
    }
    return {
      run,
      async repeat(times) {
        const own = share
          ? evenShares(times * share.runs, share.workers)[share.worker].count
          : times;
        for (let done = 0; done < own; done++) await run();
      },
      result() {
        try {
          return flatten(result);
        } catch (error) {
          return fail(error);
        }
      },
    };
  }
}
