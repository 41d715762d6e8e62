// Compiles every src/**/assembly/index.ts. Each .wasm lands beside its entry, and is not committed.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import asc from "assemblyscript/asc";

const COMMON = ["-O3", "--noAssert", "--uncheckedBehavior", "always", "--use", "abort="];
const OPTIONS_BY_NAME = {
  "index.ts": ["--runtime", "stub", "--enable", "simd"],
  // As-written code, compiled as it is: no vectors, and a collector for its temporary arrays.
  "compiled.ts": ["--runtime", "incremental"],
};

for (const path of readdirSync("src", { recursive: true })) {
  const options = OPTIONS_BY_NAME[/assembly[\\/](\w+\.ts)$/.exec(path)?.[1]];
  if (!options) continue;
  const entry = join("src", path);
  const { error } = await asc.main(
    [entry, "--outFile", entry.replace(/ts$/, "wasm"), ...COMMON, ...options],
    {
      stdout: process.stdout,
      stderr: process.stderr,
    },
  );
  if (error) process.exit(1);
}
