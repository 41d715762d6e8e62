import { expect, test } from "vitest";
import { formatTimeTick, timeStep } from "./ticks";

test.each([
  [1.3e-6, "2 µs, 4 µs, 6 µs"],
  [0.31, "500 ms, 1 s, 1.5 s"],
  [7, "10 s, 20 s, 30 s"],
  [23, "30 s, 60 s, 90 s"],
  [170, "5 min, 10 min, 15 min"],
  [5000, "2 h, 4 h, 6 h"],
])("ticks about %d s apart are %s", (rough, labels) => {
  const step = timeStep(rough);
  expect([1, 2, 3].map((tick) => formatTimeTick(tick * step, step)).join(", ")).toBe(labels);
});
