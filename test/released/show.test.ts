import { expect, test } from "vitest";
import { storedLinks } from "../support/stored";
import { differences } from "./support/differences";
import { workspace } from "./support/workspace";

const here = workspace();

function lostFromStored(report: unknown) {
  const { format: _, ...stored } = JSON.parse(here.read("stored/svd.json"));
  return differences(stored, report, 0);
}

test("show saves a page for .html, and reads it back into JSON", () => {
  expect(here.output("show stored/svd.json --out page.HTML")).not.toBe("");
  expect(here.read("page.HTML")).toMatch(/^<!doctype html>/i);
  const printed = here.json("show --out=report.any --json page.HTML");
  expect(lostFromStored(printed)).toEqual([]);
  expect(JSON.parse(here.read("report.any"))).toEqual(printed);
});

test("show reads a page as the release wrote it", () => {
  const data = JSON.stringify(JSON.parse(here.read("stored/svd.json"))).replaceAll("<", "\\u003c");
  const input = `<!doctype html>
<html lang="en">
<script type="application/json" id="whyslow-report">${data}</script>
<div id="root"></div>
</html>`;
  expect(lostFromStored(here.json("show - --json", { input }))).toEqual([]);
});

test("show reads a link with view settings that an e-mail has wrapped, and saves a post for .md", () => {
  const link = `https://example.org/#view=flame&${storedLinks("svd").short.slice(1)}`;
  here.write({ "mail.txt": link.replace(/.{70}/g, "$&\r\n") });
  expect(here.json("show mail.txt --json --out post.md").answer.rank).toBe(300);
  expect(here.read("post.md")).toMatch(/^#+ /);
});
