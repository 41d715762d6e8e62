/**
 * A permalink's fragment is `[SETTING=…&]…report=FORMAT.LENGTH.DATA`, where DATA is the Report's JSON,
 * zlib-compressed, in base64url. LENGTH tells a cut link from a damaged one, which zlib's checksum
 * catches; the Report comes last so that any cut shows.
 */
import { deflate, Inflate } from "pako";
import { formatBytes, formatCount } from "./format";
import { fileError, isInputError, type InputError } from "./input-error";
import commonPhrases from "./link-dictionary.txt?raw";
import { MAX_REPORT_BYTES, parseReport } from "./parse";
import { FORMAT, type Report } from "./schema";
import { checkNotNewer } from "./upgrade";

const SOURCE = "This link";

function refuse(cause: string): InputError {
  return fileError(SOURCE, null, cause);
}

/**
 * Names and phrases that most Reports hold, as zlib's preset dictionary. It nearly halves a short
 * link. It is part of format 1, and so can never change.
 */
const DICTIONARY = new TextEncoder().encode(commonPhrases);

/** A full link is large, so the platform compresses it, without holding up the page. */
async function compress(json: Uint8Array<ArrayBuffer>, isShort: boolean): Promise<Uint8Array> {
  if (isShort) return deflate(json, { level: 9, dictionary: DICTIONARY });
  const stream = new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** Null if the data is damaged. */
function inflate(compressed: Uint8Array): Blob | null {
  const inflater = new Inflate({ dictionary: DICTIONARY });
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  inflater.onData = (part) => {
    parts.push(part.slice());
    if ((size += part.length) <= MAX_REPORT_BYTES) return;
    throw refuse(`it holds more than ${formatBytes(MAX_REPORT_BYTES)}, the limit for a Report.`);
  };
  inflater.push(compressed, true);
  return inflater.ended && !inflater.err ? new Blob(parts) : null;
}

function toBase64Url(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (char) => char.charCodeAt(0));
}

/** The `report=…` part of a fragment. It holds all that it is given: filter first. */
export async function encodeReport(report: Report): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(report));
  const data = toBase64Url(await compress(json, report.pruned.shortLink === true));
  return `report=${FORMAT}.${data.length}.${data}`;
}

/** Takes a whole address or its fragment, even when an e-mail has wrapped it over several lines. */
export async function decodeReport(link: string): Promise<Report> {
  const fragment = link.slice(link.indexOf("#") + 1).replace(/\s|%20|%0[AD]/gi, "");
  const payload = /(?:^|&)report=(.*)/.exec(fragment)?.[1];
  const cut = "Ask for it again as a short link, or as a saved Report.";
  if (payload === undefined) {
    throw refuse(`it holds no Report: it was cut short, or is not from whyslow. ${cut}`);
  }
  checkNotNewer(Number.parseInt(payload) || 0, SOURCE);
  if (/^\d*(\.\d*)?$/.test(payload)) throw refuse(`it was cut short. ${cut}`);

  const damaged = refuse("it is damaged: some of its characters were changed on the way.");
  const [, length, rest] = /^\d+\.(\d+)\.(.*)/.exec(payload) ?? [];
  if (rest === undefined) throw damaged;
  if (rest.length < Number(length)) {
    const arrived = `${formatCount(rest.length)} of its ${formatCount(Number(length))} characters`;
    throw refuse(`it was cut short: only ${arrived} arrived. ${cut}`);
  }
  try {
    // What follows the stated length is the sentence that the link was pasted into.
    const json = inflate(fromBase64Url(rest.slice(0, Number(length))));
    if (!json) throw damaged;
    return parseReport(await json.text(), SOURCE);
  } catch (error) {
    throw isInputError(error) ? error : damaged;
  }
}
