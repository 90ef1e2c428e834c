// Sends files to the library a batch at a time, and adds up what the server reports.

import type { ImportProblem, ImportState } from "#api";
import { ApiError, ensureSession, fillRoute } from "../site/api.ts";
import { language, t } from "../site/i18n.ts";
import type { Query } from "../site/routes.ts";
import type { ChosenFile } from "./chosen-files.ts";

export type Severity = ImportProblem["severity"];

const route = "/library/imports";
const mostNamed = 3;
const filesPerBatch = 500;
const bytesPerBatch = 8 << 20;
/** Room in a request for the form around its file. */
const formBytes = 4096;

/** Imports the files, and reports the sum so far several times a second. */
export async function upload(
  files: ChosenFile[],
  maxBytes: number,
  signal: AbortSignal,
  report: (state: ImportState) => void,
): Promise<void> {
  const fits = ({ file }: ChosenFile) => file.size <= maxBytes - formBytes;
  const detail = t("library.import.too_large", { Limit: maxBytes >> 20 });
  const problems = files
    .filter((file) => !fits(file))
    .map(({ path }): ImportProblem => ({ file: path, severity: "refused", detail }));
  const nothing = { added: 0, duplicates: 0, damaged: 0, skipped: 0, progress: 0, done: false };
  let finished: ImportState = { ...nothing, refused: problems.length, problems };
  report(finished);

  await ensureSession();
  const sendable = files.filter(fits);
  const allBytes = Math.max(sizeOf(sendable), 1);
  const name = nameOf(sendable);
  for (const batch of batches(sendable)) {
    const before = finished;
    await send(batch, { name, id: before.id }, signal, (state) => {
      finished = sum(before, state, sizeOf(batch) / allBytes);
      report(finished);
    });
  }
}

/** Names an import after the first few files and folders that were chosen. */
function nameOf(files: ChosenFile[]): string {
  const chosen = [...new Set(files.map(({ path }) => path.split("/")[0]))];
  const listed = chosen.slice(0, mostNamed).join(", ");
  return chosen.length > mostNamed ? `${listed}, …` : listed;
}

function sizeOf(files: ChosenFile[]): number {
  return files.reduce((bytes, { file }) => bytes + file.size, 0);
}

function* batches(files: ChosenFile[]): Generator<ChosenFile[]> {
  let batch: ChosenFile[] = [];
  let bytes = 0;
  for (const chosen of files) {
    const isFull = batch.length === filesPerBatch || bytes + chosen.file.size > bytesPerBatch;
    if (isFull && batch.length > 0) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    batch.push(chosen);
    bytes += chosen.file.size;
  }
  if (batch.length > 0) {
    yield batch;
  }
}

function sum(before: ImportState, batch: ImportState, share: number): ImportState {
  return {
    id: before.id ?? batch.id,
    done: batch.done,
    added: before.added + batch.added,
    duplicates: before.duplicates + batch.duplicates,
    refused: before.refused + batch.refused,
    damaged: before.damaged + batch.damaged,
    skipped: before.skipped + batch.skipped,
    progress: before.progress + batch.progress * share,
    problems: batch.problems.length > 0 ? [...before.problems, ...batch.problems] : before.problems,
  };
}

async function send(
  batch: ChosenFile[],
  query: Query<"post", typeof route>,
  signal: AbortSignal,
  report: (state: ImportState) => void,
): Promise<void> {
  const body = new FormData();
  for (const { path, file } of batch) {
    body.append("file", file, path);
  }
  const headers = { Accept: "application/x-ndjson", "Accept-Language": language };
  const response = await fetch(fillRoute(route, { query }), {
    method: "POST",
    headers,
    body,
    signal,
  });
  if (!response.ok || !response.body) {
    const problem = await response.json().catch(() => ({}));
    throw new ApiError({ ...problem, status: response.status });
  }
  let last: ImportState | undefined;
  for await (const line of lines(response.body)) {
    last = JSON.parse(line) as ImportState;
    report(last);
  }
  if (!last?.done || last.failure) {
    throw new ApiError({ status: 0, detail: last?.failure ?? t("site.unreachable") });
  }
}

async function* lines(stream: ReadableStream<Uint8Array>): AsyncGenerator<string> {
  const reader = stream.getReader();
  const decoder = new TextDecoder();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const parts = (unfinished + decoder.decode(chunk.value, { stream: true })).split("\n");
    unfinished = parts.pop() ?? "";
    yield* parts;
  }
}
