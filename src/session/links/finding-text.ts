/**
 * A short link stores what each finding said (its rule, severity and title) and leaves out the
 * evidence and the fix, which the rules can write again. Rules change between releases, so the
 * stored part always wins: text is added only where today's rule reaches the very same finding.
 */
import type { Finding } from "../../report/schema";

const IDENTITY = ["rule", "severity", "title", "variant", "path"] as const;

function twinOf(finding: Finding, among: readonly Finding[]): Finding | undefined {
  return among.find((other) => IDENTITY.every((field) => other[field] === finding[field]));
}

export function withoutText(finding: Finding): Finding {
  return { ...finding, evidence: "", fix: "" };
}

/** `rebuilt` are the findings that the rules give on what the link will hold. */
export function withoutRebuildableText(
  findings: readonly Finding[],
  rebuilt: readonly Finding[],
): Finding[] {
  return findings.map((finding) => (twinOf(finding, rebuilt) ? withoutText(finding) : finding));
}

export function withTextRebuilt(
  stored: readonly Finding[],
  rebuilt: readonly Finding[],
): Finding[] {
  return stored.map((finding) => {
    const twin = finding.evidence === "" && twinOf(finding, rebuilt);
    return twin ? { ...finding, evidence: twin.evidence, fix: twin.fix } : finding;
  });
}

/** What to show under a finding's title. */
export function evidenceOf({ evidence }: Finding): string {
  return (
    evidence ||
    "The short link did not carry the evidence and the fix for this finding. Ask its sender for the full link or the saved Report."
  );
}
