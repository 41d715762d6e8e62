/**
 * Streams the events of a Chrome trace. The text is cut between events, and each piece is left to
 * JSON.parse, which is faster than a parser in JavaScript and checks every character.
 */
import { contentOf } from "../../../io/content";
import { decodeParts } from "../../../io/encoding";
import type { ByteSource } from "../../../io/source";
import { formatBytes, formatCount } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { notJson } from "./input";

const MAX_EVENT_CHARACTERS = 64e6;
const LIST_START = /^\s*\[|"traceEvents"\s*:\s*\[/;
const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];

/** The last `}` that is followed by `,` and `{`. It is wrong inside a string or a nested list. */
function guessCut(text: string): number {
  const between = /\s*,\s*\{/y;
  for (let at = text.lastIndexOf("}"); at > 0; at = text.lastIndexOf("}", at - 1)) {
    between.lastIndex = at + 1;
    if (between.test(text)) return at + 1;
  }
  return 0;
}

/** Where each whole event ends, and whether the list does. */
function scan(text: string): { ends: number[]; closed: boolean } {
  const ends: number[] = [];
  for (let at = 0, depth = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    // Setting this bit turns square brackets into curly ones.
    const bracket = code | 0x20;
    if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) {
        if (text.charCodeAt(at) === BACKSLASH) at++;
      }
    } else if (bracket === 0x7b) depth++;
    else if (bracket === 0x7d) {
      if (--depth < 0) return { ends, closed: true };
      if (depth === 0) ends.push(at + 1);
    }
  }
  return { ends, closed: false };
}

function parseEvents(text: string): unknown[] {
  const start = text.search(/\S/);
  return JSON.parse(`[${text.charCodeAt(start) === COMMA ? text.slice(start + 1) : text}]`);
}

/** Returns whether the file was cut short. A bare list may lack its closing bracket. */
export function readEvents(source: ByteSource, take: (event: unknown) => void): boolean {
  let text = "";
  let count = 0;
  let list: "bare" | "inObject" | undefined;
  let retryAt = 0;
  const place = (): string => `event ${formatCount(count + 1)}`;

  function deliver(events: readonly unknown[]): void {
    for (const event of events) take(event);
    count += events.length;
  }

  function takeByGuess(): boolean {
    const cut = guessCut(text);
    let events: unknown[];
    try {
      events = cut > 0 ? parseEvents(text.slice(0, cut)) : [];
    } catch {
      return false;
    }
    deliver(events);
    text = text.slice(cut);
    return cut > 0;
  }

  /** One event at a time, so that a fault has its place. Returns whether the list has ended. */
  function takeByScan(): boolean {
    const { ends, closed } = scan(text);
    for (const [index, end] of ends.entries()) {
      let events: unknown[];
      try {
        events = parseEvents(text.slice(ends[index - 1] ?? 0, end));
      } catch (error) {
        throw notJson(source, place(), error);
      }
      deliver(events);
    }
    text = text.slice(ends.at(-1) ?? 0);
    if (closed && !/^[\s,]*\]/.test(text)) throw notJson(source, place(), "expected an event");
    return closed;
  }

  function findList(): void {
    const start = LIST_START.exec(text);
    if (!start) return;
    list = start[0].includes("traceEvents") ? "inObject" : "bare";
    text = text.slice(start.index + start[0].length);
  }

  let closed = false;
  for (const part of decodeParts(contentOf(source))) {
    // The rest is read all the same, for gzip's checksum.
    if (closed) continue;
    text += part;
    if (text.length < retryAt) continue;
    if (!list) findList();
    if (list && !takeByGuess()) closed = takeByScan();
    // Doubling keeps the work linear when one event spans many parts.
    retryAt = 2 * text.length;
    if (text.length > MAX_EVENT_CHARACTERS) {
      const cause = `it has no end within ${formatBytes(MAX_EVENT_CHARACTERS)}: the JSON is damaged.`;
      throw fileError(source.name, place(), cause);
    }
  }
  if (!list) findList();
  if (!list) throw fileError(source.name, null, 'this trace has no "traceEvents" list.');
  if (closed || takeByScan()) return false;
  if (/\}\s*,\s*\{\s*"(ph|name|pid|cat|args)"/.test(text))
    throw notJson(source, place(), "a quote or a bracket is missing");
  return list === "inObject" || /[^\s,]/.test(text);
}
