// Puts the recorder into dist/ twice: as a folder for the command, and as one file for the site.
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { zipSync } from "fflate";

const isSource = (path) => !/__pycache__|[\\/]tests?\b|mypy/.test(path);
rmSync("dist/recorder", { recursive: true, force: true });
cpSync("recorder", "dist/recorder", { recursive: true, filter: isSource });

// Trials need the command, so the one file has no use for them.
const files = readdirSync("dist/recorder", { recursive: true })
  .map((name) => name.replaceAll("\\", "/"))
  .filter((name) => name.endsWith(".py") && !name.includes("/trial/"))
  .toSorted()
  .map((name) => [name, readFileSync(`dist/recorder/${name}`)]);
writeFileSync("dist/web/whyslow.pyz", zipSync(Object.fromEntries(files), { mtime: "2020-01-01" }));
