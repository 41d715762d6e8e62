/** WebGPU for Node, from the optional `webgpu` package. The page's bundle must not follow it. */
import { errorMessage } from "../../report/input-error";

const PACKAGE = "webgpu";
const DRIVER_VARIABLES = ["VK_DRIVER_FILES", "VK_ICD_FILENAMES", "VK_ADD_DRIVER_FILES"];

/** Looks where the Vulkan loader does. Without a driver, Dawn would fill the terminal with warnings. */
function hasVulkanDriver(): boolean {
  const { env } = process;
  const { existsSync, readdirSync } = process.getBuiltinModule("node:fs");
  const folders = [
    env.XDG_CONFIG_HOME || `${env.HOME}/.config`,
    env.XDG_CONFIG_DIRS || "/etc/xdg",
    "/etc",
    env.XDG_DATA_HOME || `${env.HOME}/.local/share`,
    env.XDG_DATA_DIRS || "/usr/local/share:/usr/share",
  ].flatMap((list) => list.split(":").map((folder) => `${folder}/vulkan/icd.d`));
  return (
    DRIVER_VARIABLES.some((name) => env[name]) ||
    folders.some((folder) => existsSync(folder) && readdirSync(folder).length > 0)
  );
}

/** Sets `navigator.gpu` and WebGPU's globals, or returns why it could not. */
export async function installDawn(): Promise<string | null> {
  try {
    if (process.platform === "linux" && !hasVulkanDriver()) {
      return "this machine has no Vulkan driver, which WebGPU needs on Linux";
    }
    const dawn: typeof import("webgpu") = await import(/* @vite-ignore */ PACKAGE);
    Object.assign(globalThis, dawn.globals);
    if (!globalThis.navigator) Object.assign(globalThis, { navigator: {} });
    Object.assign(navigator, { gpu: dawn.create([]) });
    return null;
  } catch (error) {
    return (error as { code?: string }).code === "ERR_MODULE_NOT_FOUND"
      ? "the optional npm package webgpu is not installed"
      : `the npm package webgpu did not load (${errorMessage(error).replace(/\S*[\\/]/g, "")})`;
  }
}
