import { Contestants, type Attempt, type Workshop } from "../../engine/benchmark/contestants";
import { quote } from "../../report/format";
import { faultIn, loadModule, type KernelModule, type Script } from "./module";
import { flatten, type Returned } from "./results";
import { kitFor } from "./tools";

export interface Spec {
  script: Script;
  id: string;
  size?: number;
}

export interface Outline {
  size?: number;
  variants: { id: string; onGpu: boolean }[];
}

export class Tasks extends Contestants<Spec, Returned> {
  private module?: Promise<KernelModule>;

  async outline(script: Script): Promise<Outline> {
    const { size, variants } = await (this.module ??= loadModule(script));
    return {
      size,
      variants: Object.entries(variants).map(([id, { wgsl }]) => ({
        id,
        onGpu: wgsl !== undefined,
      })),
    };
  }

  /** Each attempt has an input of its own, in case a variant changes it. */
  protected async attempt(
    { script, id, size }: Spec,
    workshop: Workshop,
  ): Promise<Attempt<Returned>> {
    const { setup, variants } = await (this.module ??= loadModule(script));
    const variant = variants[id];
    const fail = (error: unknown): never => {
      throw faultIn(script, `the variant ${quote(id)} failed`, error);
    };
    const input = await (async () => setup?.(size))().catch((error: unknown) => {
      throw faultIn(script, "setup failed", error);
    });
    const { tools, tidy } = await kitFor(id, variant.wgsl, workshop).catch(fail);
    let result: unknown;
    return {
      async run() {
        try {
          result = await variant.run(input, tools);
          await tidy();
        } catch (error) {
          fail(error);
        }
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
