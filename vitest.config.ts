import { defineConfig } from "vitest/config";
import { softwareGpuEnv } from "./test/support/software-gpu.ts";

const SHADER_TESTS = "src/**/*.gpu.test.ts";
const PYTHON_TESTS = "test/python/**/*.test.ts";

export default defineConfig({
  test: {
    setupFiles: ["test/support/seed.ts"],
    testTimeout: 120_000,
    maxWorkers: 2,
    // Importing the source afresh for each file would take longer than most files' tests.
    isolate: false,
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: ["src/**/*.test.ts"],
          exclude: [SHADER_TESTS],
          setupFiles: ["test/support/short-samples.ts"],
        },
      },
      {
        extends: true,
        test: { name: "built", include: ["test/**/*.test.ts"], exclude: [PYTHON_TESTS] },
      },
      // They need NumPy and the rest, which .ci/python sets up.
      ...(process.env.OTHER_PYTHONS
        ? [{ extends: true as const, test: { name: "python", include: [PYTHON_TESTS] } }]
        : []),
      // In processes of their own, since every other test expects no adapter.
      {
        extends: true,
        test: {
          name: "shaders",
          include: [SHADER_TESTS],
          env: softwareGpuEnv(),
          setupFiles: ["test/support/require-gpu.ts", "test/support/short-samples.ts"],
        },
      },
    ],
  },
});
