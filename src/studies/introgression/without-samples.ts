/** Gives other names to the populations that bear a sample's, wherever a Report cites them. */
import type { Answer, Trio } from "../../domains/genetics/answer";
import type { Params } from "../../domains/genetics/params";
import { aliasesOf } from "../../domains/genetics/populations";

interface Named {
  params: Params;
  answer: Answer;
  caveats: string[];
}

/** Whole names only, and the longest first, since one may begin another. */
function patternOf(names: Iterable<string>): RegExp {
  const literals = [...names]
    .toSorted((a, b) => b.length - a.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  return new RegExp(`(?<!\\w)(${literals.join("|")})(?!\\w)`, "g");
}

export function withoutSampleNames({ params, answer, caveats }: Named): Named {
  const aliases = aliasesOf(answer);
  if (aliases.size === 0) return { params, answer, caveats };
  const rename = (name: string): string => aliases.get(name) ?? name;
  const pattern = patternOf(aliases.keys());
  const inText = (text: string): string => text.replace(pattern, rename);
  const inTrio = (trio: Trio): Trio => {
    const [P1, P2, P3, outgroup] = [trio.P1, trio.P2, trio.P3, trio.outgroup].map(rename);
    return { ...trio, P1, P2, P3, outgroup };
  };
  // A parameter may be in another case.
  const inParameter = (typed: string): string =>
    rename([...aliases.keys()].find((name) => name.toLowerCase() === typed.toLowerCase()) ?? typed);
  return {
    params: {
      ...params,
      trio: params.trio?.map(inParameter),
      outgroup: params.outgroup && inParameter(params.outgroup),
    },
    answer: {
      ...answer,
      populations: answer.populations?.map(({ name, samples }) => ({
        name: rename(name),
        samples,
      })),
      trios: answer.trios.map(inTrio),
      trios_other_derived: answer.trios_other_derived?.map(inTrio),
      explored: answer.explored?.map((each) => ({ ...each, trio: inTrio(each.trio) })),
      first_rows: answer.first_rows?.map((members) => members.map(rename)),
      notes: [
        ...answer.notes.map(inText),
        "Populations that bear a sample's name are “Unnamed” here, since a link names no sample.",
      ],
      sample_named: [],
    },
    caveats: caveats.map(inText),
  };
}
