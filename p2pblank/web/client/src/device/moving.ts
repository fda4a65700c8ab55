// Takes a device from one laptop's page to another's. To a browser they are two sites, each with
// storage of its own, so the old tab hands all its rows to the new one. No laptop sees them.

import { recall, remember } from "../link/secrets";
import type { Doorways } from "../records";
import { Storage, type Stored, type Writes } from "./storage";

interface Parcel {
  readonly name: string;
  readonly table: string;
  readonly rows: Stored;
}

/** Stored, so that a page that the browser brings back from its cache can move too. */
export type Ways = Doorways & { readonly table: string };

export const keepWays = (ways: Ways | null) => remember("ways", ways ? JSON.stringify(ways) : "");

export function keptWays(): Ways | null {
  const text = recall("ways");
  return text ? JSON.parse(text) : null;
}

const [READY, STORED] = ["ready", "stored"];
const SEED = "profile/item/seed";

function heard<T>(from: Window, isIt: (event: MessageEvent) => boolean) {
  return new Promise<MessageEvent<T>>((resolve) => {
    const listen = (event: MessageEvent) => {
      if (event.source !== from || !isIt(event)) return;
      removeEventListener("message", listen);
      resolve(event);
    };
    addEventListener("message", listen);
  });
}

/** From a tap. If the other laptop never answers, nothing has changed here. */
export async function moveOut(url: string, stop: () => void): Promise<void> {
  const { origin } = new URL(url);
  const table = keptWays()?.table;
  const there = table && open(url);
  if (!there) return;
  const says = (word: string) => heard(there, (e) => e.origin === origin && e.data === word);
  await says(READY);
  keepWays(null);
  stop();
  const storage = new Storage();
  const rows = await storage.claim();
  // First, so that this copy never signs again, whatever happens next.
  await storage.commit(new Map([[`moved/${table}`, new TextEncoder().encode(origin)]]));
  there.postMessage({ name: recall("name"), table, rows } satisfies Parcel, origin);
  await says(STORED);
  await storage.commit(new Map([[SEED, undefined]]));
}

/** Only once the laptop has honoured a pass: any site can open this page, and offer it a key. */
export async function moveIn(from: Window): Promise<void> {
  const arriving = heard<Parcel>(from, ({ data }) => data?.rows instanceof Map);
  from.postMessage(READY, "*");
  const { data, origin } = await arriving;
  const storage = new Storage();
  await storage.claim();
  const writes: Writes = new Map(data.rows);
  await storage.commit(writes.set(`moved/${data.table}`, undefined));
  remember("name", data.name);
  from.postMessage(STORED, origin);
  history.replaceState(history.state, "", "/");
}
