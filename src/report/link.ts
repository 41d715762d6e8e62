/**
 * A permalink's fragment is `[SETTING=…&]…report=FORMAT.LENGTH.DATA`, where DATA is the Report's JSON,
 * zlib-compressed, in base64url. LENGTH tells a cut link from a damaged one, which zlib's checksum
 * catches; the Report comes last so that any cut shows.
 */
import { formatBytes, formatCount } from "./format";
import { fileError, isInputError, type InputError } from "./input-error";
import { MAX_REPORT_BYTES, parseReport, tooNew } from "./parse-report";
import { FORMAT, type Report } from "./schema";

const SOURCE = "This link";

function refuse(cause: string): InputError {
  return fileError(SOURCE, null, cause);
}

async function transform(
  bytes: Uint8Array<ArrayBuffer>,
  through: CompressionStream | DecompressionStream,
): Promise<Blob> {
  const reader = new Blob([bytes]).stream().pipeThrough(through).getReader();
  const parts: Uint8Array<ArrayBuffer>[] = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_REPORT_BYTES) {
      await reader.cancel();
      throw refuse(`it holds more than ${formatBytes(MAX_REPORT_BYTES)}, the limit for a Report.`);
    }
    parts.push(next.value);
  }
  return new Blob(parts);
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
  const compressed = await transform(json, new CompressionStream("deflate"));
  const data = toBase64Url(new Uint8Array(await compressed.arrayBuffer()));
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
  const format = Number.parseInt(payload);
  if (format > FORMAT) throw refuse(tooNew(format));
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
    const compressed = fromBase64Url(rest.slice(0, Number(length)));
    const json = await transform(compressed, new DecompressionStream("deflate"));
    return parseReport(await json.text(), SOURCE);
  } catch (error) {
    throw isInputError(error) ? error : damaged;
  }
}
