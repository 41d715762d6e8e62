/** The user's own edit: a copy of a script, a folder of modules, or a diff. */
import { statSync } from "node:fs";
import { basename, join, relative, resolve } from "node:path";
import { maxBy } from "../../../analysis/lists";
import { errorMessage, fileError } from "../../../report/input-error";
import { applyDiff } from "../diff";
import { entriesOf, ifPossible, readSource, realPath, type Version } from "./files";

/** Given the text of the files that ran, returns those that it changes or adds. */
export type Edit = (sources: Version) => Version;

const IS_DIFF = /^--- .*\r?\n\+\+\+ .*\r?\n@@ /m;

function modulesIn(folder: string): string[] {
  return entriesOf(folder).flatMap((entry) => {
    if (entry.name.startsWith(".") || entry.name === "site-packages") return [];
    if (!entry.isDirectory()) return entry.name.endsWith(".py") ? entry.name : [];
    return modulesIn(join(folder, entry.name)).map((file) => join(entry.name, file));
  });
}

function textAt(path: string): string {
  const text = readSource(path);
  if (text === undefined) throw fileError(path, null, "it cannot be read as UTF-8 text.");
  return text;
}

/** The file that ran and is most like it. A file of its name wins a tie. */
function originalOf(path: string, text: string, sources: Version): string | undefined {
  const linesOf = (whole: string): string[] =>
    whole.split("\n").flatMap((line) => line.trim() || []);
  const lines = new Set(linesOf(text));
  const named = Object.keys(sources).filter((file) => basename(file) === basename(path));
  return maxBy(named.length > 0 ? named : Object.keys(sources), (file) => {
    const own = new Set(linesOf(sources[file]));
    const shared = [...own].filter((line) => lines.has(line)).length;
    return shared / (own.size + lines.size - shared);
  });
}

/** A folder may stand for the working directory, or for one within it, such as a package. */
function placed(modules: Version, sources: Version): Version {
  const names = Object.keys(modules);
  const prefixes = Object.keys(sources).flatMap((file) =>
    names.flatMap((name) => (`/${file}`.endsWith(`/${name}`) ? file.slice(0, -name.length) : [])),
  );
  const matches = (prefix: string): number =>
    names.filter((name) => prefix + name in sources).length;
  const prefix = maxBy(["", ...prefixes], matches) ?? "";
  return Object.fromEntries(names.map((name) => [prefix + name, modules[name]]));
}

function editIn(path: string, cwd: string): Edit {
  const stats = ifPossible(() => statSync(path));
  if (!stats) throw fileError(path, null, "there is no such file or folder.");
  if (stats.isDirectory()) {
    const names = modulesIn(path);
    if (names.length === 0) throw fileError(path, null, "this folder holds no .py file.");
    const modules = Object.fromEntries(names.map((name) => [name, textAt(join(path, name))]));
    return (sources) => placed(modules, sources);
  }
  const text = textAt(path);
  if (/\.(?:diff|patch)$/.test(path) || (!path.endsWith(".py") && IS_DIFF.test(text))) {
    try {
      const files = applyDiff(text, (file) => readSource(resolve(cwd, file)));
      return () => files;
    } catch (error) {
      throw fileError(path, null, errorMessage(error));
    }
  }
  return (sources) => {
    // A module that took no time is not in the recording.
    const namesake = readSource(resolve(cwd, basename(path)));
    const known = namesake === undefined ? sources : { [basename(path)]: namesake, ...sources };
    const { [relative(cwd, realPath(resolve(path)))]: _itself, ...others } = known;
    const file = originalOf(path, text, others);
    if (file === undefined)
      throw fileError(
        path,
        null,
        "it must be an edited copy of a file that the program runs, not that file itself.",
      );
    return { [file]: text };
  };
}

/** Read before the first run, so that a slip does not waste it. */
export function readEdit(path: string, cwd: string): Edit {
  const edit = editIn(path, cwd);
  return (sources) => {
    const changed = Object.entries(edit(sources)).filter(
      ([file, text]) => text !== (sources[file] ?? readSource(resolve(cwd, file))),
    );
    return Object.fromEntries(changed);
  };
}
