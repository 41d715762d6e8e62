/** Changes to a profile that say nothing new about its program, and so must not change a verdict. */
import { librariesOf, parsedFrame } from "../../src/analysis/library";
import { readProfile } from "../../src/domains/profiles/importers";
import type { Profile } from "../../src/domains/profiles/profile";
import { RULES } from "../../src/domains/profiles/rules";
import { answerOf } from "../../src/domains/profiles/summarise";
import { fileOf } from "./in-process";
import { applyRules } from "./rules";

function recounted(profile: Profile, change: (count: number, frame: number) => number): Profile {
  const changed = (count: number, frame: number) =>
    count && Math.max(1, Math.round(change(count, frame)));
  const { functions, edges, tree } = profile;
  return {
    ...profile,
    functions: functions.map(({ calls, primitiveCalls, ...row }) => ({
      ...row,
      calls: calls && changed(calls, row.frame),
      primitiveCalls: primitiveCalls && changed(primitiveCalls, row.frame),
    })),
    edges: edges?.map((edge) => ({ ...edge, calls: changed(edge.calls, edge.callee) })),
    tree: { ...tree, calls: tree.calls.map((calls, row) => changed(calls, tree.frame[row])) },
  };
}

function renamed(profile: Profile, nameOf: (frame: number) => string): Profile {
  const libraries = librariesOf(profile.frames);
  const frames = profile.frames.map((frame, at) =>
    libraries[at] || /^\W/.test(parsedFrame(frame).name)
      ? frame
      : { ...parsedFrame(frame), name: nameOf(at) },
  );
  return { ...profile, frames };
}

/** Up or down, in no pattern. */
const sign = (frame: number, seed: number) => Math.sign(Math.sin(1000 * seed + 77 * frame ** 2));

const TEMPTING = ["forward", "step", "sample", "rhs", "layer", "append", "simulate"];

const CHANGES: Record<string, (profile: Profile) => Profile> = {
  "one more": (profile) => recounted(profile, (count) => count + 1),
  "one fewer": (profile) => recounted(profile, (count) => count - 1),
  "a tenth more": (profile) => recounted(profile, (count) => 1.1 * count),
  "a tenth fewer": (profile) => recounted(profile, (count) => 0.9 * count),
  ...Object.fromEntries(
    [1, 2, 3].flatMap((seed) => [
      [
        `each ±1 (${seed})`,
        (profile) => recounted(profile, (count, frame) => count + sign(frame, seed)),
      ],
      [
        `each ±10% (${seed})`,
        (profile) => recounted(profile, (count, frame) => count * (1 + 0.1 * sign(frame, seed))),
      ],
    ]),
  ),
  "bland names": (profile) => renamed(profile, (frame) => `f${frame}`),
  "tempting names": (profile) =>
    renamed(profile, (frame) => `${TEMPTING[frame % TEMPTING.length]}_${frame}`),
  "another order": (profile) => ({
    ...profile,
    functions: profile.functions.toReversed(),
    edges: profile.edges?.toReversed(),
    lanes: profile.lanes.toReversed(),
  }),
};

function verdictOf(profile: Profile): string {
  const findings = applyRules({ answer: answerOf(profile), tree: profile.tree }, RULES);
  return findings.map(({ severity, rule }) => `${severity} ${rule}`).join(", ");
}

/** Each change that gives other rules or severities than the file itself. */
export async function changedVerdicts(content: string | Uint8Array): Promise<string[]> {
  const { profile } = await readProfile(fileOf("run", content), () => {});
  const verdict = verdictOf(profile);
  return Object.entries(CHANGES).flatMap(([name, change]) => {
    const other = verdictOf(change(profile));
    return other === verdict ? [] : `${name}: ${other}, not ${verdict}`;
  });
}
