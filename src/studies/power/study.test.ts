import { gzipSync } from "node:zlib";
import { beforeAll, describe, expect, it } from "vitest";
import { fileOf, runStudy } from "../../../test/support/in-process";
import { answerOf, msFiles, msText, SMALL } from "../../../test/support/power";
import { sniff } from "../../io/sniff";
import { linkFragment } from "../../session/links/share";
import { openLink, openSavedReport } from "../../session/open-report";
import { recognise } from "./recognise";
import { study } from "./study";

const simulate = (settings = {}) => runStudy({}, { ...SMALL, ...settings }, "power");
const lead = (report) => study.present(report.answer).lead.join(" ");

let report;
beforeAll(async () => {
  report = await simulate({ replicates: "90", workers: "1" });
});

describe("a simulated run", () => {
  it("gives the same answer on any number of workers, and another for another seed", async () => {
    expect((await simulate({ replicates: "90", workers: "3" })).answer).toEqual(report.answer);
    expect(answerOf({}, 90)).toEqual(report.answer);
    expect(answerOf({ seed: 2 }, 90)).not.toEqual(report.answer);
  });

  it("has variants that agree, a scaling curve and a flame graph", () => {
    expect(report.variants).toMatchObject([
      { id: "as-written", agrees: true },
      { id: "tuned", agrees: true },
    ]);
    expect(report.scaling).toMatchObject([{ variant: "tuned", workers: 1 }]);
    expect(report.frames).toContainEqual({ name: "back to the pulse" });
  });

  it("shows what two standard errors would have claimed", () => {
    expect(lead(report)).toMatch(
      /would have claimed a power of \d+% .* false-positive rate of \d\d%/,
    );
    expect(report.findings.map(({ rule }) => rule)).toContain("overstated-power");
  });

  it("gives no power for D where it is mostly undefined", () => {
    const deep = { answer: answerOf({ timeUnit: 1e5, length: 20_000 }, 40) };
    expect(deep.answer.statistics.D).toMatchObject({ power: null, cutoff: null });
    expect(deep.answer.statistics.Dplus.power).not.toBeNull();
    expect(lead(deep)).toMatch(/D is defined in \d of 40 null replicates: too few/);
  });

  it("says how many replicates a rate needs", () => {
    const few = { answer: answerOf({}, 30, 0.01) };
    expect(lead(few)).toContain("1% needs at least 99 null replicates, and this run has 30");
  });

  it("keeps thousands of replicates small, in a Report and in a short link", async () => {
    const large = await simulate({ replicates: "3000", length: "10000", samples: "7" });
    expect(JSON.stringify(large.answer).length).toBeLessThan(6000);
    const link = await linkFragment(large, "short");
    expect(link.length).toBeLessThan(3700);
    expect((await openLink(`#${link}`)).answer.statistics).toEqual(large.answer.statistics);
  });

  it("is refused when saved and damaged", async () => {
    const damaged = JSON.stringify(report).replace('"histogram":{', '"histogram":{"x":1},"y":{');
    await expect(openSavedReport(damaged, "r.json")).rejects.toThrow(
      "r.json: the Report is damaged",
    );
  });

  it.each([
    [{ pulseTime: "2.5" }, "(--set pulseTime) cannot be further back than “Split of P1 and P2”"],
    [{ haplotypes: "5,5" }, "(--set haplotypes) needs one count, or four"],
    [{ haplotypes: "many" }, '“Haplotypes” (--set haplotypes) cannot be "many"'],
    [{ length: "3e9" }, "too large to simulate"],
    [{ mutationRate: "1e300" }, "too large to simulate"],
    [{ gamma: "1.5" }, '“Pulse size” (--set gamma) cannot be "1.5"'],
    [{ shard: "0/4" }, "“Shard” (--set shard) cannot be 0/4"],
    [{ shard: "1/9", replicates: "8" }, "8 replicates cannot be split into 9 shards"],
    [{ order: "1,2,3,4" }, "“Order” (--set order) is only for ms files"],
  ])("refuses %j", async (settings, message) => {
    await expect(simulate(settings)).rejects.toThrow(message);
  });
});

describe("ms files", () => {
  let texts;
  let expected;
  const read = (files, settings = {}) => runStudy(files, { samples: "3", ...settings });
  const bare = (text: string) => text.replace(/ -t .*/, "");
  beforeAll(() => {
    // Over a megabyte each, so that they are read in pieces.
    texts = msFiles(SMALL, 90);
    expected = report.answer;
  });

  it("give the answer of the simulation that wrote them, in either order and gzipped", async () => {
    expect(texts.null.length).toBeGreaterThan(2 ** 20);
    const report = await read({ "b.ms": texts.alternative, "a.ms": texts.null });
    expect(report.answer).toEqual(expected);
    expect(report.scaling).toHaveLength(2);
    const zipped = await read({
      "a.gz": gzipSync(texts.null),
      "b.gz": gzipSync(texts.alternative),
    });
    expect(zipped.answer).toEqual(expected);
  });

  it("with no options ask for the null, and keep their names out of links", async () => {
    const files = { "secret-a.ms": bare(texts.null), "secret-b.ms": bare(texts.alternative) };
    await expect(read(files)).rejects.toThrow("Name it in “Null files” (--set nullFiles)");
    const report = await read(files, { nullFiles: "secret-a.ms", workers: "1" });
    expect(report.answer.statistics).toEqual(expected.statistics);
    expect(report.answer.descriptors.dXY_P1_O.null.defined).toBe(0);
    expect(report.caveats.join()).toContain("four equal groups");
    const opened = await openLink(`#${await linkFragment(report, "full")}`);
    expect(JSON.stringify(opened)).not.toContain("secret");
  });

  it("follow `order`: swapping P1 and P2 mirrors D", async () => {
    const { answer } = await read(
      { "a.ms": texts.alternative },
      { order: "2,1,3,4", workers: "1" },
    );
    const { mean } = expected.statistics.D.alternative;
    expect(answer.statistics.D.alternative.mean).toBeCloseTo(-mean, 5);
    expect(lead({ answer })).toContain("there are no null replicates");
  });

  it("say when they have fewer replicates than their command", async () => {
    const report = await read(
      { "a.ms": texts.null.slice(0, texts.null.lastIndexOf("//")) },
      { workers: "1" },
    );
    expect(report.caveats.join()).toContain("has 89 replicates, and its command asks for 90");
  });

  const tiny = (haplotypes: number, options: string) =>
    msText(
      [0, 1].map(() => Array(haplotypes).fill("01")),
      options,
    );
  it.each([
    [{ a: tiny(5, "-t 1") }, {}, "a: it has no -I to say how its 5 haplotypes are divided"],
    [{ a: tiny(4, "-I 2 2 2") }, {}, "a: it has samples from 2 populations"],
    [{ a: tiny(5, "-I 5 1 1 1 1 1") }, {}, "a: it has samples from populations 1, 2, 3, 4, 5"],
    [{ a: tiny(4, "-t 1") }, { haplotypes: "2" }, "a: it has 4 haplotypes, and “Haplotypes”"],
    [{ a: tiny(4, "-t 1") }, { nullFiles: "b" }, '(--set nullFiles) names "b"'],
    [{ a: tiny(4, "-t 1"), b: tiny(8, "-es 1 2 0.9") }, {}, "b: it has 2 + 2 + 2 + 2 haplotypes"],
    [
      { a: tiny(4, "-r 1 10"), b: tiny(4, "-r 1 20 -es 1 2 .9") },
      {},
      "b: its sequence has 20 bases",
    ],
    [{ a: tiny(4, "-t 1").slice(0, -2) }, {}, "a, line 18: this haplotype has 1 site"],
  ])("are refused when they do not fit: case %#", async (files, settings, message) => {
    await expect(read(files, settings)).rejects.toThrow(message);
  });

  it.each([
    ["-t 1 -I 4 1 1 1 1 -ej 0.5 2 1", "null"],
    ["-I 4 1 1 1 1 -es 0.1 2 1.0 -ej 0.1 5 3", "null"],
    ["-I 4 1 1 1 1 0 -m 2 3 0.0 -eM 0.5 0 -ej 1 2 1", "null"],
    ["-I 4 1 1 1 1 -es 0.1 2 0.9 -ej 0.1 5 3", "alternative"],
    ["-I 4 1 1 1 1 -em 0.1 2 3 40", "alternative"],
    ["-I 4 1 1 1 1 0.5", "alternative"],
    ["-I 4 1 1 1 1 5 -ej 1 2 1", "alternative"],
    ["-I 2 2 2 -ma x 0 0.2 x", "alternative"],
  ])("with %s are the %s", (options, arm) => {
    const match = recognise(sniff(fileOf("a", tiny(4, options))));
    expect(match).toMatchObject({ role: `${arm} replicates`, confidence: "certain" });
  });

  it("are only possibly ours when they hold one replicate", () => {
    const one = msText([["0", "1", "0", "1"]]);
    expect(recognise(sniff(fileOf("a", one)))?.confidence).toBe("possible");
    expect(recognise(sniff(fileOf("a", "// a comment\n(x) => 1\n// more\n")))).toBeNull();
  });
});
