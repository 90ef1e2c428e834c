// The files that somebody picked or dropped, with the folders that they were in.

export interface ChosenFile {
  path: string;
  file: File;
}

function isHidden(path: string): boolean {
  return path.split("/").some((name) => name.startsWith("."));
}

export function pickedFiles(input: HTMLInputElement): ChosenFile[] {
  return [...(input.files ?? [])]
    .map((file) => ({ path: file.webkitRelativePath || file.name, file }))
    .filter(({ path }) => !isHidden(path));
}

/** It must be called within the drop event, after which the browser empties the transfer. */
export async function droppedFiles(transfer: DataTransfer): Promise<ChosenFile[]> {
  const entries = [...transfer.items].map((item) => item.webkitGetAsEntry());
  if (!entries.some((entry) => entry?.isDirectory)) {
    return [...transfer.files].map((file) => ({ path: file.name, file }));
  }
  const found: ChosenFile[] = [];
  for (const entry of entries) {
    if (entry) {
      await collect(entry, found);
    }
  }
  return found;
}

async function collect(entry: FileSystemEntry, found: ChosenFile[]): Promise<void> {
  if (isHidden(entry.name)) {
    return;
  }
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => {
      (entry as FileSystemFileEntry).file(resolve, reject);
    });
    found.push({ path: entry.fullPath.slice(1), file });
    return;
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const readSome = () => new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
  for (let some = await readSome(); some.length > 0; some = await readSome()) {
    await Promise.all(some.map((child) => collect(child, found)));
  }
}
