import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { findBrowser } from "../../scripts/find-browser.mjs";

const DRIVER = "vk_swiftshader_icd.json";

/**
 * The variables that give Dawn a software adapter in a new process. Chromium for Linux ships
 * SwiftShader and a Vulkan loader. Empty where there is none: other systems have an adapter of their own.
 */
export function softwareGpuEnv(): Record<string, string> {
  const browser = process.platform === "linux" && findBrowser();
  if (!browser) return {};
  const program = realpathSync(browser);
  // A distribution's bin/chromium is a script that starts the one in lib/chromium.
  const packaged = ["lib", "lib64"].map((lib) => join(dirname(program), "..", lib, "chromium"));
  const folder = [dirname(program), ...packaged].find((each) => existsSync(join(each, DRIVER)));
  if (!folder) return {};
  const libraries = [process.env.LD_LIBRARY_PATH, folder].filter(Boolean).join(":");
  return { VK_ICD_FILENAMES: join(folder, DRIVER), LD_LIBRARY_PATH: libraries };
}
