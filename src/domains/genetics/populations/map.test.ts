import fc from "fast-check";
import { expect, test } from "vitest";
import { chooseDesign } from "./design";
import { formatPopulationMap, parsePopulationMap } from "./map";
import { matchSamples } from "./match";

test.each([
  ["tabs", "007\tP1\n7\tP2\nc\tOutgroup\n"],
  ["tabs and spaces mixed", "007\tP1\n 7   P2 \nc\tOutgroup"],
  ["CRLF, comments and blank lines", "# samples\r\n007 P1\r\n\r\n7 P2\r\nc Outgroup\r\n"],
  ["commas and empty cells", "007,P1,,\n7,P2,,\n,,,\nc,Outgroup,,\n"],
  ["Excel's semicolons", "sep=;\n007;P1\n7;P2\nc;Outgroup\n"],
  ["quotes", '"007" "P1"\n"7" "P2"\n"c" "Outgroup"\n'],
  ["a title and headings", "My samples\nSample ID,Population\n007,P1\n7,P2\nc,Outgroup\n"],
  ["headings in another order", "pop\tsex\tsample\nP1\tF\t007\nP2\tM\t7\nOutgroup\tF\tc\n"],
  ["headings over an empty cell", "sample,sex,pop,site\n007,,P1,x\n7,M,P2,y\nc,F,Outgroup,z\n"],
  ["R's row names", '"","sample","pop"\n"1","007","P1"\n"2","7","P2"\n"3","c","Outgroup"\n'],
  ["pandas' index", ",sample,pop\n0,007,P1\n1,7,P2\n2,c,Outgroup\n"],
  ["write.table's row names", '"sample" "pop"\n"1" "007" "P1"\n"2" "7" "P2"\n"3" "c" "Outgroup"\n'],
  ["a repeated line", "007 P1\n007 P1\n7 P2\nc Outgroup\n"],
])("a map with %s", (_, text) => {
  expect([...parsePopulationMap(text, "map").map]).toEqual([
    ["007", "P1"],
    ["7", "P2"],
    ["c", "Outgroup"],
  ]);
});

test.each([
  ["a P1\nb\n", /map, line 2: .*only "b"/],
  ["a,P1,x\nb,,y\n", /map, line 2: /],
  ["a P1\nb P2\na P3\n", /line 3: "a" is put in "P3" here, and in "P1" above/],
  ["# nothing\n", /names no sample/],
])("%j is refused", (text, message) => {
  expect(() => parsePopulationMap(text, "map")).toThrow(message);
});

test("any names that the page assigns are read back", () => {
  const name = fc.stringMatching(/^[!-~]([ -~]*[!-~])?$/);
  const population = name.filter((text) => !text.startsWith("#"));
  fc.assert(
    fc.property(fc.array(fc.tuple(name, population), { minLength: 1 }), (pairs) => {
      const map = new Map(pairs);
      expect(parsePopulationMap(formatPopulationMap(map), "map", [...map.keys()]).map).toEqual(map);
    }),
  );
});

const matched = matchSamples(
  ["a", "b", "c", "d", "e", "f"],
  parsePopulationMap("d outgroup\nc P3\nb P2\na P1\ne xxx\nz P4", "map").map,
);

test("samples are matched by name, and the rest listed from both sides", () => {
  expect(chooseDesign(matched, {}, false)).toMatchObject({
    names: ["P1", "P2", "P3", "outgroup"],
    members: [[0], [1], [2], [3]],
  });
  expect(matched.notes).toEqual({
    in_file_not_in_popmap: ["f"],
    in_popmap_not_in_file: ["z"],
    ignored_xxx: ["e"],
  });
});

test.each([
  [["P1", "P2", "P9"], /no population "P9"/],
  [["P1", "P2", "P4"], /no sample of population "P4"/],
  [["P1", "P2", "P2"], /four different/],
])("the trio %j cannot be used", (trio, message) => {
  expect(chooseDesign(matched, { trio }, false)).toMatch(message);
});
