/** The help's wording and layout are free, but it must name what there is. */
import { describe, expect, test } from "vitest";
import { version } from "../../package.json";
import { slow } from "./support/slow";
import { workspace } from "./support/workspace";

const FLAGS = {
  compare: "format fail-on-regression json",
  export: "format",
  index: "json",
  link: "short base",
  merge: "label out json",
  run: "populations set workers label out json",
  scale: "cores samples names timings label out json",
  serve: "port",
  show: "out json",
  slurm: "dir set shards cores samples label out",
  stats:
    "populations trio outgroup length derived window step trios-out windows-out workers set json",
};

/** The defaults that the pinned Reports do not show, since their runs set less work. */
const DEFAULTS = `replicates=200 length=1000000 paths=1000 steps=2520 rows=1000000 seconds=40
  samples=7 samples=21 n=1024 n=300 epochs=20 steps=200 length=32 batch=16`.split(/\s+/);

const here = workspace();
const wordsIn = (text: string) => text.split(/[^\w-]+/);

function helpLacks(line: string, command: keyof typeof FLAGS) {
  const words = wordsIn(here.output(line, { timeout: 60_000 }));
  return FLAGS[command].split(" ").filter((flag) => !words.includes(`--${flag}`));
}

describe("help", () => {
  test.each(["--help", "-h", "help"])("%s lists the commands", (line) => {
    expect(wordsIn(here.output(line))).toEqual(expect.arrayContaining(Object.keys(FLAGS)));
  });

  test.each([
    ["help stats", "stats"],
    ["--help link", "link"],
    ["show absent.json -h", "show"],
    ["--port 0 --help", "serve"],
  ] as const)("%s lists the flags of %s", (line, command) => {
    expect(helpLacks(line, command)).toEqual([]);
  });

  test("run --help gives each parameter's default on its line", () => {
    const lines = here.output("run --help").split("\n").map(wordsIn);
    const absent = DEFAULTS.filter(
      (pair) => !lines.some((words) => pair.split("=").every((word) => words.includes(word))),
    );
    expect(absent).toEqual([]);
  });

  test("--version prints the version alone", () => {
    expect(here.output("--version")).toBe(`${version}\n`);
  });
});

slow("help", () => {
  test.each(Object.keys(FLAGS) as (keyof typeof FLAGS)[])(
    "%s --help lists its flags",
    (command) => {
      expect(helpLacks(`${command} --help`, command)).toEqual([]);
    },
  );
});
