import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { fillScript } from "./script";

describe("a filled script", () => {
  it("hands bash exactly the words that it was given", () => {
    const awkward = fc.constantFrom(
      ..."'\"\\$`!*?~#&;|<>(){}[]=% \t\r\n\x1b\x85é😀ab-",
      "$&",
      "work=()\n",
    );
    const word = fc.array(awkward, { maxLength: 8 }).map((parts) => parts.join(""));
    fc.assert(
      fc.property(word, fc.array(word, { minLength: 20, maxLength: 40 }), (folder, work) => {
        const script = fillScript(`folder=\nwork=()\nprintf '%s\\0' "$folder" "\${work[@]}"\n`, {
          folder,
          work,
        });
        expect(script.split(/[\r\n]/)).toHaveLength(4);
        const printed = execFileSync("bash", ["-c", script], { encoding: "utf8" });
        expect(printed.split("\0").slice(0, -1)).toEqual([folder, ...work]);
      }),
      { numRuns: 20 },
    );
  });

  it("has its directives set or removed, and its other lines as they were", () => {
    const template = "#SBATCH --time=\n#SBATCH --cpus-per-task=\n#SBATCH --nodes=1\nafter=\n";
    expect(fillScript(template, {}, { time: null, "cpus-per-task": 4 })).toBe(
      "#SBATCH --cpus-per-task=4\n#SBATCH --nodes=1\nafter=\n",
    );
  });
});
