// Runs every fix that whyslow suggests in the real tool. `npm run check:fixes -- NAME` picks some.
import { spawnSync } from "node:child_process";
import { chosenFiles, PYTHON } from "../scripts/chosen-files.mjs";

const env = { ...process.env, NODE: process.execPath, PYTHONDONTWRITEBYTECODE: "1" };
const failed = chosenFiles("checks", "_fixes.py").filter((name) => {
  console.log(`\n${name}`);
  return spawnSync(PYTHON, [`checks/${name}`], { stdio: "inherit", env }).status !== 0;
});
if (failed.length > 0) {
  console.error(
    `\nFailed: ${failed.join(", ")}. Set PYTHON to an environment with the tools in docs/benchmarks.md.`,
  );
  process.exit(1);
}
