/** The dataset, the way of reading and the storage figures that are on the screen, as a view names them. */
import type { Answer, DatasetFacts, Range } from "./answer";
import { STORAGE, type Storage } from "./projection";
import { formatRanges, readsToCompare } from "./selection";
import { arraysOf } from "./tables";

/** The first release named both by their row. */
const ROW = /^\d{1,2}$/;

export function datasetsOf({ datasets, browsed }: Answer): DatasetFacts[] {
  return browsed ? [...datasets, browsed] : datasets;
}

/**
 * Names go into links, and a digest of a path would give the path away to whoever tries likely ids.
 * So a dataset is named by its layout, and those that are alike by their order.
 */
export function namesOfDatasets(answer: Answer): string[] {
  const layouts = datasetsOf(answer).map(({ dtype, shape, chunks }) =>
    [dtype.replace(/\W/g, ""), shape.join("x"), ...(chunks ? [chunks.join("x")] : [])].join("_"),
  );
  return layouts.map((layout, at) => {
    const earlier = layouts.slice(0, at).filter((other) => other === layout).length;
    return earlier === 0 ? layout : `${layout}.${earlier + 1}`;
  });
}

export function datasetNamed(answer: Answer, name = ""): DatasetFacts | undefined {
  if (ROW.test(name)) return arraysOf(answer)[Number(name)];
  return datasetsOf(answer)[namesOfDatasets(answer).indexOf(name)];
}

/** Without a choice: the dataset that the chosen finding cites, or else the first with a grid to draw. */
export function chosenDataset(
  answer: Answer,
  name: string,
  cited: string | undefined,
): DatasetFacts | undefined {
  return (
    datasetNamed(answer, name) ??
    answer.datasets.find(({ path }) => path === cited) ??
    arraysOf(answer)[0] ??
    answer.datasets[0]
  );
}

/** A way of reading is named as h5py writes it. */
export function chosenRead(dataset: DatasetFacts, name: string): Range[] {
  const reads = readsToCompare(dataset);
  const found = ROW.test(name)
    ? reads[Number(name)]
    : reads.find((ranges) => formatRanges(ranges, dataset.shape) === name);
  return found ?? reads[0];
}

export function isUsableFigure(figure: number): boolean {
  return figure > 0 && figure < Infinity;
}

/** As in `S3_20_100 NFS_2_500`, of those that differ from the published figures. */
export function formatStorages(storages: readonly Storage[]): string {
  const wordOf = ({ name, milliseconds, megabytesPerSecond }: Storage): string =>
    [name, milliseconds, megabytesPerSecond].join("_");
  const published = new Set(STORAGE.map(wordOf));
  return storages
    .map(wordOf)
    .filter((word) => !published.has(word))
    .join(" ");
}

export function parseStorages(text: string): Storage[] {
  const words = text.split(" ").map((word) => word.split("_"));
  return STORAGE.map((published) => {
    const { name } = published;
    const given = words.find(([first]) => first === name) ?? [];
    const [milliseconds, megabytesPerSecond] = given.slice(1).map(Number);
    return [milliseconds, megabytesPerSecond].every(isUsableFigure)
      ? { name, milliseconds, megabytesPerSecond }
      : published;
  });
}
