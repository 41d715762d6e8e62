import { openSource, type ByteSource, type FileRef } from "../../io/source";
import type { DatasetFacts, SparseFacts } from "./answer";
import { catalogueOf, type CatalogueFormat, type CataloguePart } from "./catalogue";
import { MetadataFile } from "./format/file";
import { openOverlapped } from "./format/source";
import { unpacked } from "./unpack";
import { cached } from "./measure/cached-source";
import type { Call } from "./measure/calls";
import { Library } from "./measure/library";
import { traceCalls, tracePass } from "./measure/trace";
import { pairOf, type Recipe } from "./measure/trial";
import type { Pair, Side } from "./measure/trials/pair";
import { measureYardstick } from "./measure/yardstick";
import type { Selection } from "./selection";
import { neighboursOf } from "./survey/neighbours";
import { findSelected, findSparse, type OpenFile, type Selected } from "./survey/selected";
import { survey, type Survey, type SurveyDepth } from "./survey/survey";
import { FileTree, type Row } from "./survey/tree";

export type { Row };

const STEP_MS = 150;
/** Few enough to answer a click at once. A larger chunk index is sampled. */
const INDEX_NODES = 128;

type OpenSide = Side & { library: Library };
type SideName = "control" | "fixed";

interface RowsWanted {
  from: number;
  count: number;
  /** A group to open or close first. Its path finds it if the rows have moved since they were shown. */
  toggled?: { row: number; path: string };
  /** What must be among the rows, even if they then start elsewhere. */
  path?: string;
  /** Groups to open first, if this is the first request. */
  open?: string[];
}

export interface Rows {
  first: number;
  /** Of the whole tree. */
  length: number;
  rows: Row[];
  /** The paths of all open groups. */
  open: string[];
  /** Whether members have been put in, so that the same rows now have other numbers. */
  isRenumbered: boolean;
  /** Only while some members are missing: how many structures have been read. Ask again for more. */
  reading?: number;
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
  private file!: OpenFile;
  private trial?: Record<SideName, OpenSide>;

  /** Returns the size of the file, once inflated. */
  open(ref: FileRef): number {
    const file = unpacked(ref);
    this.metadata = new MetadataFile(openOverlapped(file));
    this.source = "bytes" in file ? openSource(file) : cached(openSource(file));
    this.file = {
      metadata: this.metadata,
      withNeighbour: neighboursOf(ref),
      attributes: async (path, names) => (await this.original()).attributeValues(path, names),
    };
    return file.size;
  }

  beginSurvey(depth: SurveyDepth): void {
    this.surveying = survey(this.metadata, depth, this.file.withNeighbour);
  }

  /** The fraction done, and at last the survey. */
  async continueSurvey(): Promise<number | Survey> {
    for (const start = performance.now(); ;) {
      const { done, value } = await this.surveying.next();
      if (done || performance.now() - start > STEP_MS) return value;
    }
  }

  findSelected(selection: Selection, chosen: string, indexNodes = INDEX_NODES): Promise<Selected> {
    return findSelected(this.file, selection, chosen, indexNodes);
  }

  findSparse(path: string): Promise<SparseFacts | undefined> {
    return findSparse(this.file, path);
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

  async yardstick(
    dataset: DatasetFacts,
    call: Call,
    isInLoop: boolean,
  ): ReturnType<typeof measureYardstick> {
    return measureYardstick(await this.original(), dataset, call, isInLoop);
  }

  async prepareTrial(recipe: Recipe): Promise<Omit<Pair, SideName> | null> {
    const pair = await pairOf({ source: this.source, library: await this.original() }, recipe);
    if (!pair) return null;
    const { control, fixed, ...outcome } = pair;
    for (const { library } of Object.values(this.trial ?? {})) library.close();
    const opened = async (side: Side): Promise<OpenSide> => ({
      ...side,
      library: await Library.open(side.source),
    });
    this.trial = { control: await opened(control), fixed: await opened(fixed) };
    return outcome;
  }

  private side(name: SideName): OpenSide {
    if (!this.trial) throw new Error("No trial has been prepared.");
    return this.trial[name];
  }

  performTrial(side: SideName, repeats: number): void {
    const { library, calls } = this.side(side);
    for (let repeat = 0; repeat < repeats; repeat++) library.perform(calls);
  }

  traceTrial(side: SideName, label: string, start: number): ReturnType<typeof tracePass> {
    const { source, calls } = this.side(side);
    return tracePass(source, label, calls, start);
  }

  rows({ from, count, toggled, path, open = [] }: RowsWanted): Promise<Rows | number> {
    const find = async (): Promise<Rows> => {
      const closed = this.tree ? [] : open;
      const tree = (this.tree ??= await FileTree.open(this.metadata));
      // Looking for a row in a group opens it.
      for (const group of closed) await tree.rowOf(`${group}/`);
      if (toggled) {
        const { row } = toggled;
        await tree.toggle(tree.pathAt(row) === toggled.path ? row : await tree.rowOf(toggled.path));
      }
      const [top, revision] = [from > 0 && tree.pathAt(from), tree.revision];
      tree.takeRest();
      const row = path === undefined ? -1 : await tree.rowOf(path);
      const isRenumbered = tree.revision !== revision;
      const start = top && isRenumbered ? await tree.rowOf(top) : from;
      const isOutside = row >= 0 && (row < start || row >= start + count);
      const wanted = isOutside ? row - (count >> 1) : start;
      const first = Math.max(0, Math.min(wanted, tree.length - count));
      const rows = await tree.rows(first, count);
      // Only after these rows have been sent, since it keeps the worker busy.
      if (tree.isPartial) setTimeout(() => void tree.readRest());
      const reading = tree.isPartial ? this.metadata.structuresRead : undefined;
      return { first, length: tree.length, rows, open: tree.openPaths, isRenumbered, reading };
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

  async describeRow(row: number): Promise<DatasetFacts | null> {
    return (await this.tree?.describe(row, INDEX_NODES)) ?? null;
  }

  beginCatalogue(file: FileRef, format: CatalogueFormat): void {
    this.listing = catalogueOf(unpacked(file), format);
  }

  async continueCatalogue(): Promise<CataloguePart | null> {
    return (await this.listing.next()).value ?? null;
  }
}
