import type { Machine } from "../report/schema";
import { timerResolution } from "./timer";

// Browsers name each other in their user-agent strings, so the most specific comes first.
const BROWSERS = [
  ["Firefox", /Firefox\/(\d+)/],
  ["Edge", /Edg\/(\d+)/],
  ["Chrome", /Chrome\/(\d+)/],
  ["Safari", /Version\/(\d+).*Safari/],
] as const;

const SYSTEMS = [
  ["Android", /Android/],
  ["iOS", /iPhone|iPad/],
  ["Windows", /Windows/],
  ["macOS", /Mac OS/],
  ["Linux", /Linux|CrOS/],
] as const;

/** WebKit, which is Safari and every browser on iOS, hides the count from fingerprinting. */
export const ROUNDED_CORES = "the browser reports only 4 or 8";

export function webMachine(): Machine {
  const { userAgent, hardwareConcurrency } = navigator;
  const browser = BROWSERS.find(([, pattern]) => pattern.test(userAgent));
  const isWebKit = /AppleWebKit/.test(userAgent) && !/Chrome\//.test(userAgent);
  return {
    runtime: browser ? `${browser[0]} ${browser[1].exec(userAgent)?.[1]}` : "A browser",
    system: SYSTEMS.find(([, pattern]) => pattern.test(userAgent))?.[0] ?? "an unknown system",
    cores: hardwareConcurrency || 1,
    coresFrom: isWebKit ? ROUNDED_CORES : "as the browser reports",
    timerResolution: timerResolution(),
  };
}
