/** A rewrite of one file while it is being put together. */
import { functionAround } from "../program/program";
import type { Rewrite, Rewrites } from "../rewrite";
import { applyEdits, insertAfter, insertBefore, type Edit } from "../syntax/edit";
import { contains, is, moduleOf } from "../syntax/query";
import { freshName } from "../syntax/scopes";
import { spell } from "../syntax/spell";
import type { Node } from "../syntax/tree";

class Obstacle extends Error {}

/** Gives up the attempt that `offer` is making. The reason is a sentence that quotes only names. */
export function refuse(reason: string): never {
  throw new Obstacle(reason);
}

/** What each attempt gives. With none, the first one's reason. */
export function offer(...attempts: (() => Rewrite | null)[]): Rewrites {
  const [candidates, reasons]: [Rewrite[], string[]] = [[], []];
  for (const attempt of attempts) {
    try {
      const rewrite = attempt();
      const isNew = ({ files }: Rewrite): boolean =>
        JSON.stringify(files) !== JSON.stringify(rewrite?.files);
      if (rewrite && candidates.every(isNew)) candidates.push(rewrite);
    } catch (error) {
      if (!(error instanceof Obstacle)) throw error;
      reasons.push(error.message);
    }
  }
  return candidates.length > 0 ? { candidates } : { candidates, obstacle: reasons[0] };
}

/** Names from one module share a line. */
function withImportsJoined(edits: Edit[]): Edit[] {
  const homeOf = ({ text }: Edit): string | undefined =>
    /^from \S+ import (?=\w+\s*$)/.exec(text)?.[0];
  return edits.map((edit) => {
    const home = homeOf(edit);
    if (!home) return edit;
    const alike = edits.filter((each) => each.from === edit.from && homeOf(each) === home);
    const names = new Set(alike.map(({ text }) => text.slice(home.length).trim()));
    return { ...edit, text: edit.text.replace(/\w+(?=\s*$)/, [...names].sort().join(", ")) };
  });
}

export class Draft {
  readonly edits: Edit[] = [];
  private readonly taken: string[] = [];
  private readonly named = new Map<string, string>();

  /** `at` is the first place that will change. */
  constructor(private readonly at: Node) {}

  add(...edits: (Edit | Edit[])[]): this {
    this.edits.push(...edits.flat());
    return this;
  }

  /** How to write a library's name, such as "numpy.einsum". It is imported if need be. */
  library(name: string, at = this.at): string {
    const { text, edits } = spell(name, at);
    this.add(edits);
    return text;
  }

  fresh(wanted: string): string {
    this.taken.push(freshName(this.at, wanted, this.taken));
    return this.taken.at(-1)!;
  }

  /** A fresh name that `define` is called with, but only the first time that `key` is asked for. */
  once(key: string, wanted: string, define: (name: string) => void): string {
    if (!this.named.has(key)) {
      this.named.set(key, this.fresh(wanted));
      define(this.named.get(key)!);
    }
    return this.named.get(key)!;
  }

  /** Defines a function below the imports, and gives its name. */
  helper(
    wanted: string,
    code: (name: string, library: (name: string) => string) => string,
    key = wanted,
  ): string {
    const { body } = moduleOf(this.at);
    const top = body.findIndex((statement) => contains(statement, this.at));
    const last = body.slice(0, top).findLastIndex((each) => is(each, "Import", "ImportFrom"));
    return this.once(key, wanted, (name) => {
      const text = code(name, (full) => this.library(full, body[top]));
      const gap = is(body[last + 1], "FunctionDef", "ClassDef") ? "" : "\n";
      this.add(
        last < 0
          ? insertBefore(body[top], `${text}\n\n`)
          : insertAfter(body[last], `\n\n${text}${gap}`),
      );
    });
  }

  rewrite(title: string): Rewrite {
    const { file, text } = moduleOf(this.at);
    try {
      const files = { [file]: applyEdits(text, withImportsJoined(this.edits)) };
      return { title, files, within: functionAround(this.at) };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      return refuse("The places to change lie inside one another.");
    }
  }
}

/** Edits of the file that holds `at`. */
export interface FileEdits {
  at: Node;
  edits: readonly (Edit | Edit[])[];
}

/** For edits that need no new names, in any number of files. */
export function rewriteOf(title: string, ...all: FileEdits[]): Rewrite {
  const modules = new Set(all.map(({ at }) => moduleOf(at)));
  const parts = [...modules].map((module) => {
    const own = all.filter(({ at }) => moduleOf(at) === module);
    return new Draft(own[0].at).add(...own.flatMap(({ edits }) => edits)).rewrite(title);
  });
  const files = Object.fromEntries(parts.flatMap((part) => Object.entries(part.files)));
  return { title, files, within: parts.length === 1 ? parts[0].within : undefined };
}
