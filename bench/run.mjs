// Runs each benchmark beside its peer. `npm run bench -- NAME` picks some.
import { cpus } from "node:os";
import { chosenFiles } from "../scripts/chosen-files.mjs";

console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.versions.node}`);
for (const name of chosenFiles("bench", ".bench.mjs")) {
  console.log(`\n${name}`);
  try {
    await import(`./${name}`);
  } catch (error) {
    console.log(`  NOT RUN TO THE END: ${error.message}`);
    process.exitCode = 1;
  }
}
