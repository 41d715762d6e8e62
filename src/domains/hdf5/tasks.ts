import type { DatasetFacts } from "./answer";
import { catalogue, type CatalogueFormat, type CataloguePart } from "./catalogue";
import { Explorer, type Row } from "./survey/tree";
import { MetadataFile } from "./format/file";
import { openOverlapped, unpacked } from "./format/source";
import { cached } from "./measure/cached-source";
import type { Call } from "./measure/calls";
import { Library } from "./measure/library";
import { prepareTrial, type Prepared, type Recipe } from "./measure/trial";
import { watch, type Measured } from "./measure/trace";
import type { Selection } from "./selection";
import { findSelected, survey, type Depth, type Survey } from "./survey/survey";
import type { TaskTrace } from "../../engine/tracer";
import { openSource, type ByteSource, type FileRef } from "../../io/source";

const STEP_MS = 150;

export interface Rows {
  /** Of the whole tree. */
  length: number;
  rows: Row[];
}

/** What a worker can be asked to do for this study. `open` comes first. */
export class Tasks {
  private metadata!: MetadataFile;
  private source!: ByteSource;
  private library?: Library;
  private explorer?: Explorer;
  private surveying!: AsyncGenerator<number, Survey>;
  private listing!: AsyncGenerator<CataloguePart, void>;
  private findingRows!: Promise<Rows>;
  private trial!: Prepared;

  /** Returns the size of the file, once inflated. */
  open(ref: FileRef): number {
    const file = unpacked(ref);
    this.metadata = new MetadataFile(openOverlapped(file));
    this.source = "bytes" in file ? openSource(file) : cached(openSource(file));
    return file.size;
  }

  beginSurvey(depth: Depth): void {
    this.surveying = survey(this.metadata, depth);
  }

  /** The fraction done, and at last the survey. */
  async continueSurvey(): Promise<number | Survey> {
    for (const start = performance.now(); ;) {
      const { done, value } = await this.surveying.next();
      if (done || performance.now() - start > STEP_MS) return value;
    }
  }

  findSelected(selection: Selection, depth: Depth): Promise<DatasetFacts> {
    return findSelected(this.metadata, selection, depth);
  }

  watch(
    label: string,
    calls: Call[],
    start: number,
  ): Promise<{ measured: Measured; trace: TaskTrace }> {
    return watch(this.source, label, calls, start);
  }

  private async original(): Promise<Library> {
    return (this.library ??= await Library.open(this.source));
  }

  async perform(calls: Call[], repeats: number): Promise<void> {
    const library = await this.original();
    for (let repeat = 0; repeat < repeats; repeat++) library.perform(calls);
  }

  async prepareTrial(recipe: Recipe): Promise<Pick<Prepared, "agrees" | "storedShare"> | null> {
    const prepared = await prepareTrial(await this.original(), recipe);
    if (!prepared) return null;
    this.trial?.copy.close();
    this.trial = prepared;
    return { agrees: prepared.agrees, storedShare: prepared.storedShare };
  }

  performOnCopy(repeats: number): void {
    const { copy, calls } = this.trial;
    for (let repeat = 0; repeat < repeats; repeat++) copy.perform(calls);
  }

  /** Asks for rows of the tree, after opening or closing the row `toggled`. */
  rows(from: number, count: number, toggled?: number): Promise<Rows | number> {
    const find = async (): Promise<Rows> => {
      const explorer = (this.explorer ??= await Explorer.open(this.metadata));
      if (toggled !== undefined) await explorer.toggle(toggled);
      return { length: explorer.length, rows: await explorer.rows(from, count) };
    };
    this.findingRows = find();
    return this.continueRows();
  }

  /** The rows or, while a wide group is being listed, how many structures have been read. */
  continueRows(): Promise<Rows | number> {
    const patience = new Promise<number>((resolve) =>
      setTimeout(() => resolve(this.metadata.structuresRead), STEP_MS),
    );
    return Promise.race([this.findingRows, patience]);
  }

  beginCatalogue(format: CatalogueFormat): void {
    this.listing = catalogue(this.metadata, format);
  }

  async continueCatalogue(): Promise<CataloguePart | null> {
    return (await this.listing.next()).value ?? null;
  }
}
