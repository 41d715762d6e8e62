/** The fields of an answer that hold source text, which a link has only if its sender asks. */
import type { Answer } from "./answer";

export function hasSourceText({ sources, patch }: Answer): boolean {
  return Boolean(sources?.length || patch);
}

/** Each text is added whole or not at all, since part of a patch would do harm. The patch goes first. */
export function withSourceText(linked: Answer, whole: Answer, characters: number): Answer {
  let { isSourceCut } = whole;
  function ifFits(text?: string): string | undefined {
    if (text === undefined) return undefined;
    if (text.length > characters) return void (isSourceCut = true);
    characters -= text.length;
    return text;
  }
  const patch = ifFits(whole.patch);
  const sources = whole.sources?.filter(({ text }) => ifFits(text) !== undefined);
  const suggestions = whole.suggestions?.map((each) => ({ ...each, diff: ifFits(each.diff) }));
  const fixes = linked.fixes?.map((each, at) => ({
    ...each,
    diff: ifFits(whole.fixes?.[at].diff),
  }));
  return {
    ...linked,
    patch,
    sources: sources?.length ? sources : undefined,
    suggestions,
    fixes,
    isSourceCut,
  };
}
