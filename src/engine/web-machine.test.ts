import { afterEach, expect, it, vi } from "vitest";
import { ROUNDED_CORES, webMachine } from "./web-machine";

afterEach(() => vi.unstubAllGlobals());

it.each([
  ["(Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/26.0 Safari/605.1.15", true],
  [
    "(iPhone; CPU iPhone OS 18_6 like Mac OS X) AppleWebKit/605.1.15 CriOS/140.0 Safari/604.1",
    true,
  ],
  ["(Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36", false],
  ["(Macintosh; Intel Mac OS X 10.15; rv:143.0) Gecko/20100101 Firefox/143.0", false],
])("doubts the count of cores in WebKit alone (%#)", (agent, isRounded) => {
  vi.stubGlobal("navigator", { userAgent: `Mozilla/5.0 ${agent}`, hardwareConcurrency: 8 });
  expect(webMachine().coresFrom === ROUNDED_CORES).toBe(isRounded);
});
