// Taking the work elsewhere: as a link, a file, text or a position.

import { errorText } from "../site/announce.ts";
import { post } from "../site/api.ts";
import { onPress } from "../site/busy.ts";
import { copyText } from "../site/clipboard.ts";
import { find, findAll, html, setText } from "../site/dom.ts";
import { t } from "../site/i18n.ts";
import type { Query } from "../site/routes.ts";
import { addressOf } from "./address.ts";
import type { Study } from "./study.ts";

type ExportQuery = Query<"post", "/analysis/export">;
type Format = ExportQuery["format"];

export function wireSharing(study: Study): void {
  const link = find<HTMLInputElement>("#share-link");
  const fen = find<HTMLInputElement>("#share-fen");
  find("[data-opens=share]").addEventListener("click", async () => {
    fen.value = study.current.fen;
    link.value = "";
    note("");
    if (await study.saver.saveNow()) {
      link.value = addressOf(study).href;
    } else {
      note(study.saver.failure ?? "");
    }
  });
  find("#copy-link").addEventListener("click", () => copyText(link.value));
  find("#copy-fen").addEventListener("click", () => copyText(fen.value));
  find("#copy-pgn").addEventListener("click", () => copyPGN(study).catch(noteError));
  for (const button of findAll("#share [data-format]")) {
    const format = button.dataset.format as Format;
    onPress(button, () => download(study, format).catch(noteError));
  }
}

async function write(study: Study, format: Format): Promise<File> {
  const notation = find<HTMLSelectElement>("#share-notation").value;
  const query: ExportQuery = { format, notation: notation as ExportQuery["notation"] };
  const reply = await post("/analysis/export", { query, body: study.tree.list() });
  note(reply.losses ? t("analysis.share.losses", { Losses: reply.losses.join(", ") }) : "");
  const bytes = Uint8Array.from(atob(reply.content), (character) => character.charCodeAt(0));
  const longestName = 60;
  const name = [...(study.tree.title || "analysis")].slice(0, longestName).join("");
  return new File([bytes], name + reply.extension, { type: "application/octet-stream" });
}

async function copyPGN(study: Study): Promise<void> {
  await copyText(await (await write(study, "pgn")).text());
}

async function download(study: Study, format: Format): Promise<void> {
  const file = await write(study, format);
  const address = URL.createObjectURL(file);
  html("a", { href: address, download: file.name }).click();
  const oneMinute = 60_000;
  setTimeout(() => URL.revokeObjectURL(address), oneMinute);
}

function note(text: string): void {
  setText(find("#share-note"), text);
}

function noteError(error: unknown): void {
  note(errorText(error));
}
