/** Adds `expect(value).toMatchPin(name)`, which holds the value against expected/NAME.json. */
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";
import { condense } from "./condense";
import { differences, isObject } from "./differences";

declare module "vitest" {
  interface Matchers {
    toMatchPin(name: string, tolerance?: number): void;
  }
}

const WIDTH = 140;
const renewed = new Set<string>();

/** What fits on a line stays on one, so that a renewal is short to review. */
function laidOut(value: unknown, indent = ""): string {
  const flat = JSON.stringify(value);
  const isNested = isObject(value) || (Array.isArray(value) && typeof value[0] === "object");
  if (flat.length <= WIDTH || !isNested) return flat;
  const lines = Object.entries(value).map(([key, part]) => {
    const name = isObject(value) ? `${JSON.stringify(key)}:` : "";
    return `${indent} ${name}${laidOut(part, `${indent} `)}`;
  });
  return `${flat[0]}\n${lines.join(",\n")}\n${indent}${flat.at(-1)}`;
}

function problemsWith(value: unknown, name: string, tolerance?: number) {
  const path = fileURLToPath(new URL(`../expected/${name}.json`, import.meta.url));
  const actual = condense(JSON.parse(JSON.stringify(value)));
  // Where tests share a pin, the first writes it and the others are still held to it.
  if (process.env.RENEW_PINS === "1" && !renewed.has(name)) {
    renewed.add(name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, `${laidOut(actual)}\n`);
  }
  if (!existsSync(path)) return ["the file is missing; RENEW_PINS=1 writes it"];
  return differences(JSON.parse(readFileSync(path, "utf8")), actual, tolerance);
}

expect.extend({
  toMatchPin(value: unknown, name: string, tolerance?: number) {
    const problems = problemsWith(value, name, tolerance);
    return {
      pass: problems.length === 0,
      message: () => [`expected/${name}.json:`, ...problems.slice(0, 30)].join("\n  "),
    };
  },
});
