/** What a running process has loaded, which is what tells two builds of one script apart. */
import { readIfThere } from "./cpus";

/** Only these fixed names are kept, never a path, so they may go into a link. */
const LIBRARIES: Record<string, RegExp> = {
  OpenBLAS: /\/lib(scipy_)?openblas/,
  MKL: /\/libmkl_(rt|core)/,
  BLIS: /\/libblis/,
  FlexiBLAS: /\/libflexiblas/,
  ATLAS: /\/lib[st]?atlas/,
  "Arm Performance Libraries": /\/libarmpl/,
  cuBLAS: /\/libcublas/,
};

export function librariesIn(maps: string): string[] {
  return Object.keys(LIBRARIES).filter((name) => LIBRARIES[name].test(maps));
}

/** Lmod and Environment Modules both keep this variable. */
export function modulesIn(loadedModules = ""): string[] {
  return loadedModules.split(":").filter(Boolean);
}

/** `modules` is null where the process has gone, or the system does not tell. */
export function loadedBy(pid: number): { libraries: string[]; modules: string[] | null } {
  const environment = readIfThere(`/proc/${pid}/environ`);
  const variable = environment.split("\0").find((each) => each.startsWith("LOADEDMODULES="));
  return {
    libraries: librariesIn(readIfThere(`/proc/${pid}/maps`)),
    modules: environment === "" ? null : modulesIn(variable?.slice("LOADEDMODULES=".length)),
  };
}
