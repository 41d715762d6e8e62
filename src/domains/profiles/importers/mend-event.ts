/** PyTorch writes names into its JSON without escaping their quotes, backslashes and control characters. */

/** What may follow a value: the next key, or the end of the object. */
const AFTER = String.raw`(?=\s*(?:,\s*"[\w .-]+"\s*:|\}\s*(?:[,}\]]|$)))`;
const TEXT_VALUE = new RegExp(String.raw`("[\w .-]+"\s*:\s*)"([^]*?)"${AFTER}`, "g");
const LIST_OF_TEXTS = new RegExp(String.raw`:\s*\[\s*"[^]*?\]${AFTER}`, "g");

/** Searching a longer text for the ends of its strings could take long. */
export const MAX_MENDED_CHARACTERS = 20_000;

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The event, or undefined if its fault is not in a string. */
export function mendedEvent(text: string): unknown {
  const escaped = (event: string): string =>
    event.replace(TEXT_VALUE, (whole, key: string, value: string) =>
      parsed(`"${value}"`) === undefined ? key + JSON.stringify(value) : whole,
    );
  // No list of texts is read, so one that is at fault can go.
  return parsed(escaped(text)) ?? parsed(escaped(text.replace(LIST_OF_TEXTS, ":[]")));
}
