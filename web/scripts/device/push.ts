// This browser's subscription to pushes. The server ends it with the session that made it.

import type { PushDevice, PushState } from "#api";
import { ApiError, del, ensureSession, get, hasSession, isMember, put } from "../site/api.ts";
import { language } from "../site/i18n.ts";
import { forget, readStored, store } from "../site/storage.ts";
import { closeMessages, setBadge } from "./badge.ts";
import { isAppleMobile, isInstalled } from "./platform.ts";
import { findWorker, readyWorker } from "./worker.ts";

/** Why pushes cannot be turned on. Each has its words in `device.push.obstacle`. */
export type Obstacle = "insecure" | "not_installed" | "unsupported" | "denied";

/** What the server was last told, so that a page need not ask it whether anything has changed. */
interface Told {
  session: number;
  member: boolean;
  language: string;
  endpoint: string;
  publicKey: string;
  day: string;
}

const storageKey = "push";

/** The server is told again each day, in case it was restored from an older backup. */
const today = () => new Date().toDateString();

export function findObstacle(): Obstacle | undefined {
  if (!isSecureContext) {
    return "insecure";
  }
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) {
    return isAppleMobile() && !isInstalled() ? "not_installed" : "unsupported";
  }
  return Notification.permission === "denied" ? "denied" : undefined;
}

/** Reports whether the server sends this session's pushes to this browser. */
export async function isPushOn(): Promise<boolean> {
  await followChanges();
  const subscription = await findSubscription();
  if (!subscription || !hasSession()) {
    return false;
  }
  return (await get("/push")).endpoint === subscription.endpoint;
}

/** Call it straight from a press, or Safari will not ask. Returns false if no permission is given. */
export async function turnPushOn(): Promise<boolean> {
  if ((await Notification.requestPermission()) !== "granted") {
    return false;
  }
  await ensureSession();
  const state = await get("/push");
  // One that the server does not have may have ended, or be for another site's key.
  await (await findSubscription())?.unsubscribe();
  await subscribe(state);
  return true;
}

export async function turnPushOff(): Promise<void> {
  await del("/push");
  await dropSubscription();
}

let following: Promise<void> | undefined;

/** Tells the server, once a page, of a new language or address, or of a guest who has signed in. */
export function followChanges(): Promise<void> {
  // After a failure, the next page tries again.
  following ??= compareWithTold().catch(() => {});
  return following;
}

async function compareWithTold(): Promise<void> {
  const told: Told | null = JSON.parse(readStored(storageKey) ?? "null");
  if (!told || (await isUnchanged(told))) {
    return;
  }
  const state = await stateUnlessSignedOut();
  // Whoever signs in after a member has left must choose for themselves.
  const samePerson = state?.session === told.session || (!told.member && isMember());
  if (!state || !samePerson) {
    await dropSubscription();
  } else if (Notification.permission === "granted") {
    if (state.publicKey !== told.publicKey) {
      // The backup was older than the site's key, and a subscription serves only one key.
      await (await findSubscription())?.unsubscribe();
    }
    await subscribe(state);
  } else {
    await turnPushOff();
  }
}

async function isUnchanged(told: Told): Promise<boolean> {
  const samePage = hasSession() && told.member === isMember() && told.language === language;
  return samePage && told.day === today() && told.endpoint === (await findSubscription())?.endpoint;
}

/** A page also has no session while the database is away, so the server is asked. */
async function stateUnlessSignedOut(): Promise<PushState | undefined> {
  try {
    return await get("/push");
  } catch (error) {
    if (error instanceof ApiError && [401, 403].includes(error.problem.status)) {
      return undefined;
    }
    throw error;
  }
}

async function subscribe({ publicKey, session }: PushState): Promise<void> {
  const { pushManager } = await readyWorker();
  const options = { userVisibleOnly: true, applicationServerKey: publicKey };
  const subscription = (await findSubscription()) ?? (await pushManager.subscribe(options));
  const { endpoint, keys } = subscription.toJSON();
  await put("/push", { body: { endpoint, keys } as PushDevice });
  const told: Told = {
    session,
    member: isMember(),
    language,
    endpoint: subscription.endpoint,
    publicKey,
    day: today(),
  };
  store(storageKey, JSON.stringify(told));
}

async function dropSubscription(): Promise<void> {
  forget(storageKey);
  setBadge(0);
  await (await findSubscription())?.unsubscribe();
  await closeMessages();
}

async function findSubscription(): Promise<PushSubscription | null | undefined> {
  return (await findWorker())?.pushManager?.getSubscription();
}
