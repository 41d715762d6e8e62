// Compiles the AssemblyScript kernels. Each .wasm lands beside its entry, and is not committed.
import asc from "assemblyscript/asc";

const TUNED = ["--runtime", "stub", "--enable", "simd"];
const WITH_COLLECTOR = ["--runtime", "incremental"];

const ENTRIES = {
  "src/io/assembly/index": TUNED,
  "src/studies/introgression/assembly/index": TUNED,
  "src/studies/introgression/assembly/compiled": WITH_COLLECTOR,
};

for (const [entry, options] of Object.entries(ENTRIES)) {
  const { error } = await asc.main(
    [`${entry}.ts`, "--outFile", `${entry}.wasm`, "-O3", "--noAssert", ...options].concat(
      ["--uncheckedBehavior", "always"],
      ["--use", "abort="],
    ),
    { stdout: process.stdout, stderr: process.stderr },
  );
  if (error) process.exit(1);
}
