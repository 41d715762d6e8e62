/**
 * Streams the events of a Chrome trace. The scanner takes nearly all of them. Where it stops, they
 * are cut out one at a time and left to JSON.parse, and mended or refused if that fails.
 */
import { contentOf } from "../../../io/content";
import { decodeUtf8, utf8Parts } from "../../../io/encoding";
import type { ByteSource } from "../../../io/source";
import { formatBytes, formatCount } from "../../../report/format";
import { fileError } from "../../../report/input-error";
import { MAX_WHOLE_BYTES, notJson } from "../../../io/whole-file";
import { EventScanner, type Scanned } from "./event-scanner";
import { MAX_MENDED_CHARACTERS, mendedEvent } from "./mend-event";

const MAX_EVENT_CHARACTERS = 64e6;
const LIST_START = /^\s*\[|"traceEvents"\s*:\s*\[/;
/** The end of an event, for text whose strings cannot be trusted to end where they seem to. */
const LIKELY_END =
  /\}(?=\s*,\s*\{\s*"(ph|name|pid|tid|cat|ts|args)"|[\s,]*\]\s*(,\s*"\w+"\s*:|\}\s*$|$))/g;
const AFTER_EVENT = /^[\s,]*(\{\s*"\w|\]\s*(,\s*"\w|\}\s*$|$)|$)/;
const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];

/** Where the first event ends. Zero if the text or the list ends before it does. */
function endOfEvent(text: string): number {
  for (let at = 0, depth = 0; at < text.length && depth >= 0; at++) {
    const code = text.charCodeAt(at);
    // Setting this bit turns square brackets into curly ones.
    const bracket = code | 0x20;
    if (code === QUOTE) {
      for (at++; at < text.length && text.charCodeAt(at) !== QUOTE; at++) {
        if (text.charCodeAt(at) === BACKSLASH) at++;
      }
    } else if (bracket === 0x7b) depth++;
    else if (bracket === 0x7d && --depth === 0) return at + 1;
  }
  return 0;
}

function parseEvents(text: string): unknown[] {
  const start = text.search(/\S/);
  return JSON.parse(`[${text.charCodeAt(start) === COMMA ? text.slice(start + 1) : text}]`);
}

export interface Reading {
  cutShort: boolean;
  /** The numbers of the events whose strings had to be mended, from 1. */
  mended: number[];
  /** The JSON without the events, or as much of it as may be held. */
  rest: string;
}

export interface EventSink {
  take(event: unknown): void;
  takeScanned(events: Scanned): void;
}

/** A bare list may lack its closing bracket. */
export function readEvents(source: ByteSource, sink: EventSink): Reading {
  const scanner = new EventScanner();
  const encoder = new TextEncoder();
  const mended: number[] = [];
  let rest = "";
  let text = "";
  let count = 0;
  let list: "bare" | "inObject" | undefined;
  let retryAt = 0;
  const place = (): string => `event ${formatCount(count + 1)}`;

  function deliver(events: readonly unknown[]): void {
    for (const event of events) sink.take(event);
    count += events.length;
  }

  /** Of the text and then `part`. Whatever is not taken is left in the text. */
  function takeByScanner(part: Uint8Array): boolean {
    const scanned = scanner.scan(encoder.encode(text), part);
    text = scanned?.after ?? text + decodeUtf8(part);
    if (!scanned) return false;
    sink.takeScanned(scanned.events);
    count += scanned.events.kinds.length;
    return true;
  }

  function takeMended(): boolean {
    const start = text.slice(0, MAX_MENDED_CHARACTERS);
    for (const { index } of [...start.matchAll(LIKELY_END)].slice(0, 3)) {
      const event = mendedEvent(start.slice(0, index + 1).replace(/^[\s,]+/, ""));
      if (event === undefined) continue;
      deliver([event]);
      mended.push(count);
      text = text.slice(index + 1);
      return true;
    }
    return false;
  }

  /** One event at a time, so that a fault has its place. Returns whether the list has ended. */
  function takeSingly(isLast: boolean): boolean {
    while (!/^[\s,]*\]/.test(text)) {
      const end = endOfEvent(text);
      // A quote and a brace in a name look like the event's end, but no event follows them.
      if (end > 0 && !AFTER_EVENT.test(text.slice(end, end + 200)) && takeMended()) continue;
      let events: unknown[];
      try {
        events = parseEvents(text.slice(0, end));
      } catch (error) {
        if (takeMended()) continue;
        // The event's true end may be in the next part.
        if (!isLast && text.length < MAX_MENDED_CHARACTERS) return false;
        throw notJson(source, place(), error);
      }
      if (end === 0 && !takeMended()) return false;
      deliver(events);
      text = text.slice(end);
    }
    rest += text.slice(text.indexOf("]"));
    return true;
  }

  function findList(): void {
    const start = LIST_START.exec(text);
    if (!start) return;
    list = start[0].includes("traceEvents") ? "inObject" : "bare";
    rest = text.slice(0, start.index + start[0].length);
    text = text.slice(rest.length);
    takeByScanner(new Uint8Array(0));
  }

  let closed = false;
  for (const part of utf8Parts(contentOf(source))) {
    // The rest is read all the same, for gzip's checksum.
    if (closed && rest.length < MAX_WHOLE_BYTES) rest += decodeUtf8(part);
    if (closed) continue;
    const isDue = text.length + part.length >= retryAt;
    if (list && isDue) closed = !takeByScanner(part) && takeSingly(false);
    else text += decodeUtf8(part);
    if (!isDue) continue;
    if (!list) findList();
    // Doubling keeps the work linear when one event spans many parts.
    retryAt = 2 * text.length;
    if (text.length > MAX_EVENT_CHARACTERS) {
      const cause = `it has no end within ${formatBytes(MAX_EVENT_CHARACTERS)}: the JSON is damaged.`;
      throw fileError(source.name, place(), cause);
    }
  }
  if (!list) findList();
  if (!list && text.includes('"stackFrames"')) return { cutShort: false, mended, rest: text };
  if (!list) throw fileError(source.name, null, 'this trace has no "traceEvents" list.');
  if (closed || takeSingly(true)) return { cutShort: false, mended, rest };
  if (/\}\s*,\s*\{\s*"(ph|name|pid|cat|args)"/.test(text))
    throw notJson(source, place(), "a quote or a bracket is missing");
  return { cutShort: list === "inObject" || /[^\s,]/.test(text), mended, rest: "" };
}
