import { formatCount } from "../../../report/format";
import { InputError } from "../../../report/input-error";
import { MAX_FOLDER_FILES } from "../../../session/choose";

async function membersOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const members: FileSystemEntry[] = [];
  // The browser hands them over a hundred at a time.
  for (let before = -1; members.length > before && members.length <= MAX_FOLDER_FILES;) {
    before = members.length;
    members.push(
      ...(await new Promise<FileSystemEntry[]>((resolve, reject) =>
        reader.readEntries(resolve, reject),
      )),
    );
  }
  return members
    .filter(({ name }) => !name.startsWith("."))
    .toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
}

/** A folder counts as the files in it. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = Array.from(items, (item) => item.webkitGetAsEntry()).filter(
    (entry) => entry !== null,
  );
  if (!entries.some(({ isDirectory }) => isDirectory)) return [...files];
  const found: File[] = [];
  for (const entry of entries) {
    if (entries.length > MAX_FOLDER_FILES) {
      throw new InputError(
        `That folder holds more than ${formatCount(MAX_FOLDER_FILES)} files, the limit.`,
      );
    }
    if (entry.isDirectory) entries.push(...(await membersOf(entry as FileSystemDirectoryEntry)));
    else
      found.push(
        await new Promise((resolve, reject) =>
          (entry as FileSystemFileEntry).file(resolve, reject),
        ),
      );
  }
  if (found.length === 0) throw new InputError("That folder is empty.");
  return found;
}
