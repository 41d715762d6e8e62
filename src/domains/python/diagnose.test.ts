import { expect, test } from "vitest";
import { programOf } from "../../../test/support/python";
import { diagnose } from "./diagnose";
import { summarise } from "./summarise";

test("a detector that throws costs only its own cause, and is mentioned", () => {
  const { recording } = programOf("total = work()  # hot");
  const broken = () => {
    throw new TypeError("unforeseen syntax");
  };
  const { answer, caveats } = summarise(recording, diagnose(recording, [broken]));
  expect(answer.causes).toMatchObject([{ rule: "hot-line", line: 1 }]);
  expect(caveats).toEqual([expect.stringContaining("a cause may be missing")]);
});
