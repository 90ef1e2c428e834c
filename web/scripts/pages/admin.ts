import type { AdminAction, IssuedPassword, Member, ResultRequest } from "#api";
import { badge, entry, memberLink, updateList } from "../club/entry.ts";
import { actionButton, onSubmit } from "../club/form.ts";
import { onTypingPause } from "../club/member-search.ts";
import { askForNewName, wireRenaming } from "../club/rename.ts";
import { showSecret } from "../club/secret.ts";
import { formatMoment } from "../club/words.ts";
import { toast, toastError } from "../site/announce.ts";
import { get, post } from "../site/api.ts";
import { confirmAction } from "../site/dialog.ts";
import { find, html } from "../site/dom.ts";
import { formatDate, t } from "../site/i18n.ts";
import { PagedList } from "../site/paged-list.ts";
import { groupName, wireTables } from "../tables/admin.ts";

const logPageSize = 10;

const search = find<HTMLInputElement>("#search");

const members = new PagedList({
  more: find("#more-members"),
  fetchPage: async (offset?: number) => {
    const page = await get("/players", { query: { name: search.value, offset } });
    return { items: page.players, next: page.nextOffset };
  },
  draw: (items) => {
    updateList(find("#members"), items, memberEntry);
    find("#no-members").hidden = items.length > 0;
  },
});
onTypingPause(search, () => members.restart().catch(toastError));

const log = new PagedList({
  more: find("#more-log"),
  fetchPage: async (before?: number) => {
    const page = await get("/admin/log", { query: { limit: logPageSize, before } });
    return { items: page.actions, next: page.next ? Number(page.next) : undefined };
  },
  draw: (items) => find("#log").replaceChildren(...items.map(logEntry)),
});

async function refresh(): Promise<void> {
  await members.refresh();
  await log.refresh();
}

function memberEntry(member: Member): HTMLElement {
  const title = [memberLink(member.name), member.banned && badge(t("club.banned"), "bad")];
  const details = [t("club.member_since", { Date: formatDate(member.registeredAt) })];
  if (member.admin) {
    return entry(title, details, badge(t("club.organiser"), "good"));
  }
  return entry(
    title,
    details,
    actionButton(t("people.rename.action"), async () => askForNewName(member.name)),
    actionButton(t("club.admin.reset"), () => resetPassword(member)),
    member.banned
      ? actionButton(t("club.admin.unban"), () => setBanned(member, false))
      : actionButton(t("club.admin.ban"), () => setBanned(member, true), "danger"),
  );
}

function showPassword({ name, password }: IssuedPassword): void {
  showSecret(password, t("club.admin.password_advice", { Name: name }));
}

async function resetPassword({ name }: Member): Promise<void> {
  const question = t("club.admin.confirm_reset", { Name: name });
  const sendsMail = find("#members").dataset.sendsMail === "true";
  const detail = sendsMail ? t("club.admin.reset_removes_email") : "";
  if (await confirmAction(question, t("club.admin.reset"), detail)) {
    showPassword(await post("/admin/players/{name}/password", { path: { name } }));
    await refresh();
  }
}

async function setBanned({ name }: Member, banned: boolean): Promise<void> {
  const question = t("club.admin.confirm_ban", { Name: name });
  if (!banned || (await confirmAction(question, t("club.admin.ban")))) {
    await post("/admin/players/{name}/ban", { path: { name }, body: { banned } });
    await refresh();
  }
}

function logEntry({
  at,
  admin,
  commandLine,
  action,
  player,
  formerName,
  game,
  result,
  class: tables,
}: AdminAction): HTMLElement {
  const title = [
    t(`club.admin.action.${action}`),
    player && memberLink(player),
    game && html("a", { href: `/game/${game}` }, resultName(result)),
  ];
  const author = commandLine ? t("club.admin.command_line") : admin;
  const formerly = formerName && t("people.rename.formerly", { Name: formerName });
  return entry(title, [game, tables && groupName(tables), formerly, formatMoment(at), author]);
}

function resultName(result?: string): string {
  const names: Record<string, string> = {
    "1-0": t("rules.result.red"),
    "0-1": t("rules.result.black"),
    "1/2-1/2": t("rules.result.draw"),
  };
  return names[result ?? ""] ?? t("club.admin.void");
}

/** Takes a game's ID, or a link to the game, its review or its analysis. */
function gameID(typed: string): string {
  return typed.match(/(?:\/game\/|\/review\/|[?&]game=)([^/?&#\s]+)/)?.[1] ?? typed.trim();
}

const registration = find<HTMLInputElement>("#registration");
registration.addEventListener("change", () => {
  const open = registration.checked;
  const undo = (error: unknown) => {
    registration.checked = !open;
    throw error;
  };
  post("/admin/registration", { body: { open } }).then(refresh, undo).catch(toastError);
});

const accountForm = find<HTMLFormElement>("#new-account");
onSubmit(accountForm, async ({ name = "" }) => {
  showPassword(await post("/admin/players", { body: { name } }));
  accountForm.reset();
  await refresh();
});

const correctionForm = find<HTMLFormElement>("#correction");
onSubmit(correctionForm, async (fields) => {
  const result = fields.result as ResultRequest["result"];
  const { id, players } = await get("/games/{id}", { path: { id: gameID(fields.game ?? "") } });
  const question = t("club.admin.confirm_result", {
    Red: players.red?.name ?? "–",
    Black: players.black?.name ?? "–",
    Result: resultName(result),
  });
  if (await confirmAction(question, t("club.admin.set_result"))) {
    await post("/admin/games/{id}/result", { path: { id }, body: { result } });
    correctionForm.reset();
    toast(t("club.admin.result_set"));
    await refresh();
  }
});

wireRenaming(async (name) => {
  // The old search may no longer find the member.
  search.value &&= name;
  await refresh();
});

wireTables(() => log.refresh());
refresh().catch(toastError);
