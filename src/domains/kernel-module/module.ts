/** What a user's module exports. docs/kernels.md describes it. */
import { GpuError } from "../../engine/gpu/errors";
import { quote } from "../../report/format";
import { errorMessage, fileError } from "../../report/input-error";
import type { Tools } from "./tools";

export interface Script {
  name: string;
  code: string;
}

type VariantFunction = (input: unknown, tools: Tools) => unknown;

export interface KernelModule {
  size?: number;
  setup?(size?: number): unknown;
  variants: Record<string, { run: VariantFunction; wgsl?: string }>;
}

/** What is known of a module outside the worker that loaded it. */
export interface Outline {
  size?: number;
  variants: { id: string; backend: "js" | "webgpu" }[];
}

const MAX_VARIANTS = 12;

const isNode = (): boolean => Boolean(globalThis.process?.versions?.node);

/** The page's own workers share its origin, and with it the saved Reports. */
export function mayRunModules(): boolean {
  return isNode() || globalThis.origin === "null";
}

/** An error in the user's code, with the line of the module in which it arose if the stack tells. */
export function faultIn({ name }: Script, doing: string, error: unknown): Error {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  const line = /\b(?:blob:|data:text\/javascript)\S*#module:(\d+):\d+/.exec(stack)?.[1];
  const message = errorMessage(error)
    .replace(/\s+/g, " ")
    .replace(/(blob:|data:text)\S+/g, name)
    .slice(0, 300);
  const kind = error instanceof Error && !(error instanceof GpuError) ? `${error.name}: ` : "";
  return fileError(name, line ? `line ${line}` : null, `${doing}: ${kind}${message}`);
}

function checked({ name }: Script, exported: Record<string, unknown>): KernelModule {
  const refuse = (cause: string): Error => fileError(name, null, cause);
  const { size, setup, variants } = exported;
  const entries = typeof variants === "object" && variants ? Object.entries(variants) : [];
  if (entries.length === 0 || entries.length > MAX_VARIANTS) {
    throw refuse(`it must export an object named variants, with 1 to ${MAX_VARIANTS} functions.`);
  }
  if (setup !== undefined && typeof setup !== "function") throw refuse("setup must be a function.");
  if (size !== undefined && !(Number.isSafeInteger(size) && (size as number) > 0)) {
    throw refuse("size must be a whole number above 0.");
  }
  const normalised = entries.map(([id, variant], index) => {
    if (id === "" || id.length > 40)
      throw refuse(`the name ${quote(id)} must have 1 to 40 characters.`);
    // JavaScript lists such keys first, which would change the reference.
    if (/^\d+$/.test(id)) throw refuse(`the name ${quote(id)} must be more than a number.`);
    if (typeof variant === "function") return [id, { run: variant }];
    if (typeof variant?.run !== "function" || typeof variant.wgsl !== "string") {
      throw refuse(`the variant ${quote(id)} must be a function, or an object with wgsl and run.`);
    }
    if (index === 0) throw refuse("the first variant is the reference, so it must run on the CPU.");
    return [id, variant];
  });
  return { size, setup, variants: Object.fromEntries(normalised) } as KernelModule;
}

function faultInLoading(script: Script, error: unknown): Error {
  const refuse = (cause: string): Error => fileError(script.name, null, cause);
  if (error instanceof TypeError && /^\s*import\s*[\w{*"']/m.test(script.code)) {
    return refuse("it imports another module. Put all of its code in this one file.");
  }
  if (error instanceof ReferenceError && /^(module|exports|require) is not/.test(error.message)) {
    return refuse("it is a CommonJS script. Write export const variants = {…}, and no require.");
  }
  // Neither a browser nor Node tells a program where the syntax of an import went wrong.
  if (error instanceof SyntaxError && !error.stack?.includes("#module")) {
    return refuse(`${error.message}. For the line, run node --input-type=module --check < FILE.`);
  }
  return faultIn(script, "it could not be loaded", error);
}

/** What the module prints must not end up in the JSON on standard output. */
function printToStandardError(): void {
  if (process.getBuiltinModule("node:worker_threads").isMainThread) return;
  process.stdout.write = process.stderr.write.bind(process.stderr);
}

/** Runs the module's top level. */
export async function loadModule(script: Script): Promise<KernelModule> {
  if (!mayRunModules()) throw new Error("A module may run only in the sandbox.");
  if (isNode()) printToStandardError();
  const type = "text/javascript";
  const url = isNode()
    ? `data:${type};base64,${Buffer.from(script.code).toString("base64")}`
    : URL.createObjectURL(new Blob([script.code], { type }));
  const exported = await import(/* @vite-ignore */ `${url}#module`).catch((error: unknown) => {
    throw faultInLoading(script, error);
  });
  return checked(script, exported);
}
