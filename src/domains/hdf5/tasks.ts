import { openSource, type ByteSource, type FileRef } from "../../io/source";
import type { DatasetFacts } from "./answer";
import { catalogueOf, type CatalogueFormat, type CataloguePart } from "./catalogue";
import { MetadataFile } from "./format/file";
import { openOverlapped, unpacked } from "./format/source";
import { cached } from "./measure/cached-source";
import type { Call } from "./measure/calls";
import { Library } from "./measure/library";
import { traceCalls } from "./measure/trace";
import { prepareTrial, type Rewrite, type TrialCopy } from "./measure/trial";
import type { Selection } from "./selection";
import { findSelected, survey, type Survey, type SurveyDepth } from "./survey/survey";
import { FileTree, type Row } from "./survey/tree";

export type { Row };

const STEP_MS = 150;

export interface Rows {
  /** Of the whole tree. */
  length: number;
  rows: Row[];
}

/**
 * What a worker can do with an HDF5 file. All but the catalogue need `open` first. Long work is done
 * in steps, so that the caller can show progress.
 */
export class Tasks {
  private metadata!: MetadataFile;
  private source!: ByteSource;
  private library?: Library;
  private tree?: FileTree;
  private surveying!: AsyncGenerator<number, Survey>;
  private listing!: AsyncGenerator<CataloguePart, void>;
  private findingRows!: Promise<Rows>;
  private trial!: TrialCopy;

  /** Returns the size of the file, once inflated. */
  open(ref: FileRef): number {
    const file = unpacked(ref);
    this.metadata = new MetadataFile(openOverlapped(file));
    this.source = "bytes" in file ? openSource(file) : cached(openSource(file));
    return file.size;
  }

  beginSurvey(depth: SurveyDepth): void {
    this.surveying = survey(this.metadata, depth);
  }

  /** The fraction done, and at last the survey. */
  async continueSurvey(): Promise<number | Survey> {
    for (const start = performance.now(); ;) {
      const { done, value } = await this.surveying.next();
      if (done || performance.now() - start > STEP_MS) return value;
    }
  }

  findSelected(selection: Selection, depth: SurveyDepth): Promise<DatasetFacts> {
    return findSelected(this.metadata, selection, depth);
  }

  trace(label: string, calls: Call[], start: number): ReturnType<typeof traceCalls> {
    return traceCalls(this.source, label, calls, start);
  }

  private async original(): Promise<Library> {
    return (this.library ??= await Library.open(this.source));
  }

  async perform(calls: Call[], repeats: number): Promise<void> {
    const library = await this.original();
    for (let repeat = 0; repeat < repeats; repeat++) library.perform(calls);
  }

  async prepareTrial(rewrite: Rewrite): Promise<Pick<TrialCopy, "agrees" | "storedShare"> | null> {
    const prepared = await prepareTrial(await this.original(), rewrite);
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
      const tree = (this.tree ??= await FileTree.open(this.metadata));
      if (toggled !== undefined) await tree.toggle(toggled);
      return { length: tree.length, rows: await tree.rows(from, count) };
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

  beginCatalogue(file: FileRef, format: CatalogueFormat): void {
    this.listing = catalogueOf(file, format);
  }

  async continueCatalogue(): Promise<CataloguePart | null> {
    return (await this.listing.next()).value ?? null;
  }
}
