import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { storedLinks } from "../support/stored";
import { slow } from "./support/slow";
import { masked } from "./support/views";
import { workspace } from "./support/workspace";

const STUDIES = readdirSync(new URL("../format-1", import.meta.url))
  .filter((name) => name.endsWith(".json"))
  .map((name) => name.replace(".json", ""));

const here = workspace();
const show = (link: string) => here.json("show - --json", { input: link });
const headsOf = ({ findings }) =>
  findings.map(({ rule, severity, title }) => [rule, severity, title]);
const storedHeads = (study: string) => headsOf(JSON.parse(here.read(`stored/${study}.json`)));

/** A link's findings are held to those of the Report that it was made from. */
function viewOf({ findings: _, ...report }) {
  return masked(report, [/^\.format$/]);
}

function releasedLinks(length: "full" | "short") {
  test.each(STUDIES)(`${length}, of %s`, (study) => {
    const report = show(storedLinks(study)[length]);
    expect(viewOf(report)).toMatchPin(`links/${study}.${length}`);
    expect(headsOf(report)).toEqual(expect.arrayContaining(storedHeads(study)));
  });
}

describe("a released link opens", () => {
  releasedLinks("short");
});

slow("a released link opens", () => {
  releasedLinks("full");
});

describe("link", () => {
  test("makes a full link to this machine, which holds what the released one does", () => {
    const link = here.output("link stored/power.json");
    expect(link).toMatch(/^http:\/\/127\.0\.0\.1:7317\/#report=\d+\.\d+\.[\w-]+\n$/);
    expect(viewOf(show(link))).toMatchPin("links/power.full");
  });

  test("makes a short link at --base, which wins over WHYSLOW_URL", () => {
    const env = { WHYSLOW_URL: "https://example.com/" };
    const link = here.output("link --short stored/svd.json --base https://example.org/a/", { env });
    expect(link).toMatch(/^https:\/\/example\.org\/a\/#report=.{100,3900}\n$/);
    const report = here.json(["show", link.trim(), "--json"]);
    expect(report).toMatchObject({ answer: { rank: 300 }, pruned: { shortLink: true } });
    expect(headsOf(report)).toEqual(expect.arrayContaining(storedHeads("svd")));
  });

  test("takes its address from WHYSLOW_URL, and a link as its operand", () => {
    const env = { WHYSLOW_URL: "https://example.com/" };
    const link = here.output(["link", storedLinks("svd").full], { env });
    expect(link).toMatch(/^https:\/\/example\.com\/#report=/);
  });
});

slow("a new link opens", () => {
  test.each(STUDIES)("full, of %s", (study) => {
    const report = show(here.output(`link stored/${study}.json`));
    expect(viewOf(report)).toMatchPin(`links/${study}.full`);
    expect(headsOf(report)).toEqual(expect.arrayContaining(storedHeads(study)));
  });

  // How much else fits a short link depends on its bytes, which are free to change.
  test.each(STUDIES)("short, of %s", (study) => {
    const report = show(here.output(`link stored/${study}.json --short`));
    const timesOf = ({ variants }) => variants.map(({ id, seconds }) => [id, seconds]);
    expect(timesOf(report)).toEqual(timesOf(JSON.parse(here.read(`stored/${study}.json`))));
    expect(headsOf(report)).toEqual(expect.arrayContaining(storedHeads(study)));
  });
});
