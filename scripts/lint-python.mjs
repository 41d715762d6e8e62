// Ruff, as its makers' WASM build, so that linting needs no Python. --write formats.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-nodejs";

const ruff = new Workspace(
  { "line-length": 100, "target-version": "py39", lint: { select: ["E", "F", "W", "B", "UP"] } },
  PositionEncoding.Utf16,
);
const files = ["src", "recorder", "corpus", "bench", "checks", "scripts", "test"].flatMap(
  (folder) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => name.endsWith(".py"))
      .map((name) => join(folder, name)),
);

function complain(message) {
  console.error(message);
  process.exitCode = 1;
}

for (const file of files) {
  const source = readFileSync(file, "utf8");
  const formatted = ruff.format(source);
  if (formatted !== source) {
    if (process.argv.includes("--write")) writeFileSync(file, formatted);
    else complain(`${file}: not formatted; run npm run format`);
  }
  for (const { code, message, start_location: at } of ruff.check(formatted)) {
    complain(`${file}:${at.row}:${at.column}: ${code} ${message}`);
  }
}
