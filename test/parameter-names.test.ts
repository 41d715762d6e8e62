import { expect, test } from "vitest";
import { fieldsOf } from "../src/session/settings";
import { loadStudy, STUDY_IDS } from "../src/studies/table";
import { sourcesIn } from "./support/sources";

const sources = sourcesIn(["src/io", "src/engine", "src/domains", "src/studies"], /(?<!test)\.ts$/);

test("a message gives a parameter the title that a form shows", async () => {
  const studies = await Promise.all(STUDY_IDS.map(loadStudy));
  const inForms = studies.flatMap(({ params }) =>
    fieldsOf(params).map(({ title, name }) => `${title}: ${name}`),
  );
  const inMessages = sources.flatMap((text) =>
    [...text.matchAll(/formatParameter\(\s*"(.+?)",\s*"(\w+)"/g)].map(
      ([, title, name]) => `${title}: ${name}`,
    ),
  );
  expect(inMessages.length).toBeGreaterThan(10);
  expect(inMessages.filter((each) => !inForms.includes(each))).toEqual([]);
});

test("no message names a parameter by its flag alone", () => {
  const lines = sources.flatMap((text) => text.split("\n"));
  const code = lines.filter((line) => !/^\s*(\/\/|\/?\*)/.test(line));
  expect(code.filter((line) => /--set \w/.test(line))).toEqual([]);
});
