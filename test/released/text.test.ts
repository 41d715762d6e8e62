/** Text as people save it. `compare` reads any number of files, so one run serves many of them. */
import { describe, expect, test } from "vitest";
import { lines, mapOf, vcfOf } from "../support/encodings";
import { FIVE_POPULATIONS } from "./inputs/genotypes";
import { PRICES } from "./inputs/numbers";
import { PROFILES } from "./inputs/profiles";
import { ENCODINGS, inEveryEncoding, SAVED_AS, type Encoding } from "./inputs/saved-as";
import { slow } from "./support/slow";
import { masked } from "./support/views";
import { workspace, type Files } from "./support/workspace";

const here = workspace({ "five.vcf": vcfOf(FIVE_POPULATIONS) });
const compared = (files: Files) => here.json(["compare", "--json", ...here.write(files)]);

describe("a table of times", () => {
  const PLAIN = "cores,time (s)\n1,1234.5\n2,700.25\n";
  const DIALECTS = {
    quoted: '"cores","time (s)","note"\n"1","1234.5","a, ""b"""\n"2","700.25","two\nlines"\n',
    "spaced-quotes": 'cores, "time (s)"\n1, "1234.5" \n2 , 700.25',
    "decimal-commas": "cores;time (s)\r\n1;1234,5\r\n2;700,25\r\n",
    "quoted-decimal-commas": 'cores,time (s)\n1,"1234,5"\n2,"700,25"\n',
    "grouped-by-points": "cores;time (s)\n1;1.234,5\n2;700,25\n",
    "grouped-by-commas": 'cores,time (s)\n1,"1,234.5"\n2,700.25\n',
    "excel-hint": "\uFEFFsep=;\r\ncores;time (s);;\r\n1;1234,5;;\r\n;;;\r\n2;700,25;;\r\n",
    "stray-quotes": 'cores\ttime (s)\tnote\n1\t1234.5\t"open\n2\t700.25\t5 inch"\n',
    "mixed-line-ends": "cores,time (s)\r\n1,1234.5\n\r2,700.25\r",
    titled:
      "Scaling on the cluster\n\n# March\ncores,time (s)\n\n1,1234.5\n2,700.25\nTotal,1934.75\n",
    bars: "cores|time (s)\n1|1234.5\n2|700.25\n",
    markdown: "| cores | time (s) |\n|---:|---:|\n| 1 | 1234.5 |\n| 2 | 700.25 |\n",
    aligned: "  cores   time (s)\n      1     1234.5\n      2     700.25\n",
    "spaces-and-commas": "cores time\n1 1234,5\n2 700,25\n",
    across: "cores,1,2\ntime (s),1234.5,700.25\n",
    sentences: "1 core: 1234.5 s\n2 cores: 700.25 s\n",
  };
  const mediansOf = ({ cells }) => cells.map((cell) => cell?.median);

  test("gives the same times in any dialect", () => {
    const names = ["plain", ...Object.keys(DIALECTS)];
    const { workloads } = compared({ plain: PLAIN, ...DIALECTS });
    expect(
      names.map((name, at) => [name, ...workloads.map((each) => mediansOf(each)[at])]),
    ).toEqual(names.map((name) => [name, 1234.5, 700.25]));
  });

  test("gives the same names in any encoding", () => {
    const text = "workload;time\nDécomposition;12,5 s\nGröße;3,25 s\n";
    const { workloads } = compared(inEveryEncoding("times", text));
    expect(workloads.map((each) => [each.name, ...mediansOf(each)])).toEqual([
      [expect.stringContaining("Décomposition"), ...ENCODINGS.map(() => 12.5)],
      [expect.stringContaining("Größe"), ...ENCODINGS.map(() => 3.25)],
    ]);
  });
});

describe("a profile", () => {
  const formats = ["pstats-text", "folded", "stan-profile", "sacct", "speedscope", "chrome-trace"];

  test.each(formats)("as %s gives the same functions in any encoding", (format) => {
    const files = inEveryEncoding(format, PROFILES[format]);
    // A trace is streamed, as UTF-8 or UTF-16 only.
    if (format === "chrome-trace") delete files[`${format}.windows-1252.txt`];
    if (format === "stan-profile")
      files.european = Buffer.from(PROFILES[format].replaceAll(",", ";").replaceAll(".", ","));
    const { changes } = compared(files);
    expect(changes).toEqual(
      Object.keys(files)
        .slice(1)
        .map(() => changes[0]),
    );
    expect(changes[0]).toMatchPin(`text/${format}`);
  });
});

type Case = [name: string, encoding: Encoding, rewrite: (text: string) => string];
const asIs = (text: string) => text;
const european = (text: string) => text.replaceAll(",", ";").replaceAll(".", ",");
const quotedBy = (separator: string) => (text: string) =>
  text.replace(/[^,\t\n]+/g, '"$&"').replace(/[,\t]/g, separator);

const USUAL: Case[] = [
  ["semicolons", "windows-1252", (text) => european(text.replaceAll("\t", ","))],
  ["quotes", "utf-8-bom", quotedBy(",")],
  ["tabs", "utf-16le-bom", (text) => text.replaceAll(",", "\t")],
];
const OTHERS: Case[] = [
  ...ENCODINGS.map((encoding): Case => ["its own delimiter", encoding, asIs]),
  ["quotes and spaces", "utf-8", quotedBy(" ")],
  ["Excel's hint", "utf-8", (text) => `sep=;\n${quotedBy(";")(text)}`],
];

function readersOf(cases: Case[]) {
  test.each(cases)("a population map with %s, in %s", (_, encoding, rewrite) => {
    const text = lines([["Sample", "Population"]]) + mapOf(FIVE_POPULATIONS);
    here.write({ map: SAVED_AS[encoding](rewrite(text)) });
    const { populations, trios } = here.json("stats five.vcf --populations map --workers 1 --json");
    expect(masked({ populations, trio: trios[0] })).toMatchPin("text/population-map");
  });

  test.each(cases)("a table of numbers with %s, in %s", (_, encoding, rewrite) => {
    here.write({ prices: SAVED_AS[encoding](rewrite(PRICES)) });
    const { input, answer } = here.json("run ema prices --workers 1 --set samples=3 --json");
    expect({ input, last: answer.last, leftOut: answer.leftOut }).toMatchPin("text/numbers");
  });
}

describe("text", () => {
  readersOf(USUAL);
});

slow("text", () => {
  readersOf(OTHERS);

  test.each(["utf-8", "utf-8-bom", "windows-1252"] as const)("a VCF in %s", (encoding) => {
    const named = (text: string) => text.replaceAll("s1", "José");
    here.write({
      vcf: SAVED_AS[encoding](named(vcfOf(FIVE_POPULATIONS))),
      map: named(mapOf(FIVE_POPULATIONS)),
    });
    const { populations, trios } = here.json("stats vcf --populations map --workers 1 --json");
    expect(masked({ populations, trio: trios[0] })).toMatchPin("text/population-map");
  });
});
