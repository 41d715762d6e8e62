import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fileOf } from "../../../../test/support/in-process";
import { openSource } from "../../../io/source";
import { msReplicates, readMsHeader } from "./ms";
import { parseMsCommand } from "../ms-command";

const COMMAND = "ms 3 2 -t 5 -r 2 1000 -I 3 2 0 1 -seeds 1 2 3\n1 2 3\n";
const FIRST = "\n//\nsegsites: 5\npositions: 0.1 0.2 0.3 0.4 0.5 \n10010\n01100\n00001\n";
const SECOND =
  "\n//\t0.7\n[40](1:0.1,2:0.1);\ntime:\t1\t2\nsegsites: 1\npositions: 0.25\n1\n0\n0\n";
const TEXT = COMMAND + FIRST + SECOND;
const EXPECTED = [
  ["10010", "01100", "00001"],
  ["1", "0", "0"],
];

function read(content: string | Uint8Array, range?: { from: number; to: number }) {
  const source = openSource(fileOf("a.ms", content));
  const header = readMsHeader(source);
  return Array.from(msReplicates(source, header, range), ({ alleles, stride, sites }) =>
    Array.from({ length: header.haplotypes }, (_, row) =>
      alleles.subarray(row * stride, row * stride + sites).join(""),
    ),
  );
}

describe("the command line", () => {
  it("gives the counts, the populations and the length", () => {
    expect(parseMsCommand(COMMAND.split("\n")[0])).toEqual({
      haplotypes: 3,
      replicates: 2,
      populations: [2, 0, 1],
      length: 1000,
      geneFlow: false,
      model: "3 -t 5 -r 2 1000 -I 3 2 0 1",
    });
    expect(parseMsCommand("/opt/my tools/mspms 8 10 -r 1 1e6")).toMatchObject({ length: 1e6 });
  });

  it.each(["1 2 3", "SFS: 1 2 3", "segsites: 4", ""])("is not %j", (line) => {
    expect(parseMsCommand(line)).toBeNull();
  });
});

describe("replicates", () => {
  it.each([
    ["plain", TEXT],
    ["with CRLF and a byte-order mark", `\ufeff${TEXT.replaceAll("\n", "\r\n")}`],
    ["with CR", TEXT.replaceAll("\n", "\r")],
    ["in UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
    ["gzipped", gzipSync(TEXT)],
    ["with no last newline", TEXT.trimEnd()],
    ["with no command", FIRST + SECOND],
    ["joined by cat", COMMAND + FIRST + COMMAND.replaceAll("1 2 3", "4 5 6") + SECOND],
  ])("are read %s", (_, content) => {
    expect(read(content)).toEqual(EXPECTED);
  });

  it("have positions, and may have no sites", () => {
    const source = openSource(fileOf("a.ms", `${COMMAND}\n//\nsegsites: 0\n\n${FIRST}`));
    const positions = Array.from(msReplicates(source, readMsHeader(source)), (replicate) => [
      ...replicate.positions(),
    ]);
    expect(positions).toEqual([[], [0.1, 0.2, 0.3, 0.4, 0.5]]);
  });

  it("are each in one range, wherever the file is split", () => {
    const row = (sites: number) => fc.stringMatching(new RegExp(`^[01]{${sites}}$`));
    const replicate = fc.integer({ min: 1, max: 9 }).chain((n) => fc.tuple(row(n), row(n), row(n)));
    fc.assert(
      fc.property(fc.array(replicate), fc.integer({ min: 1, max: 90 }), (replicates, step) => {
        const blocks = replicates.map(
          (rows) => `\n//\nsegsites: ${rows[0].length}\npositions: 0\n${rows.join("\n")}\n`,
        );
        const text = COMMAND + blocks.join("");
        const found = [];
        for (let from = 0; from < text.length; from += step)
          found.push(...read(text, { from, to: from + step }));
        expect(found).toEqual(replicates);
      }),
    );
  });

  it.each([
    [TEXT.replace("01100", "0110"), "line 8: this haplotype has 4 sites, and segsites says 5"],
    [TEXT.replace("01100", "01200"), 'line 8: site 3 is "2"'],
    [TEXT.replace("01100\n", ""), "line 10: a replicate ends here after 2 of its 3 haplotypes"],
    [TEXT.slice(0, -2), "line 17: a replicate ends here after 2 of its 3"],
    [TEXT.replace("01100", "01100\n01100"), "line 10: the replicate already has its 3 haplotypes"],
    [TEXT.replace("//\t0.7\n", ""), "line 13: the replicate already has its 3 haplotypes"],
    [TEXT.replace("segsites: 5", "segsites: 999999999"), "line 5: a replicate may hold at most"],
    [`${COMMAND}\n//\n(1:0.1,2:0.1);\n`, "line 5: a replicate ends here with no segsites"],
    [TEXT.replace("2 0 1", "2 2 1"), "line 1: the sizes after -I do not add up to 3"],
    [TEXT + TEXT.replace("-t 5", "-t 6"), "line 19: the output of another command begins here"],
  ])("are refused by line: case %#", (text, message) => {
    expect(() => read(text)).toThrow(`a.ms, ${message}`);
  });

  it("are refused by the same line from the middle of the file", () => {
    const range = { from: TEXT.indexOf("//\t"), to: Infinity };
    expect(() => read(TEXT.replace(/0\n$/, "x\n"), range)).toThrow('line 18: site 1 is "x"');
  });
});
