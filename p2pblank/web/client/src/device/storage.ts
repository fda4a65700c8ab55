// A device's rows in IndexedDB. Only the tab that claimed them last can write.
//
// Two tabs with one key could sign two different things. Locks need a secure context, so each
// transaction looks up whose the rows are, and nothing is sent before its transaction is done.

import type { Bytes } from "../link/channel";
import { newSecret } from "../link/secrets";

export type Stored = Map<string, Bytes>;
/** A row with no value is removed. */
export type Writes = Map<string, Bytes | undefined>;

export class Displaced extends Error {}

export const CLAIMS = "claims";
export const CANNOT_STORE =
  "This browser's storage is full, so nothing can be played. Free some space on the phone.";

const FORMAT = 2;
const [ROWS, TAB] = ["rows", "tab"];
const ROOM_BYTES = 4 << 20;

/** The laptop to which this browser's seat at that table has gone, if it has. */
export const movedTo = (stored: Stored, table: string) =>
  new TextDecoder().decode(stored.get(`moved/${table}`));

export class Storage {
  private readonly tab = newSecret();
  private database: IDBDatabase | null = null;

  /** Whether a long game would fit. Random bytes, since a browser may pack what it stores. */
  static async hasRoom(): Promise<boolean> {
    const piece = () => crypto.getRandomValues(new Uint8Array(1 << 16));
    const storage = new Storage();
    try {
      const ballast = Array.from({ length: ROOM_BYTES >> 16 }, piece);
      await storage.transact((_, tab) => tab.put(ballast, "ballast"));
      await storage.transact((_, tab) => tab.delete("ballast"));
      return true;
    } catch {
      return false;
    }
  }

  async claim(): Promise<Stored> {
    const [keys, values] = await this.transact((rows, tab) => {
      tab.put(this.tab, TAB);
      return [rows.getAllKeys(), rows.getAll()] as const;
    });
    return new Map(keys.result.map((key, at) => [String(key), values.result[at]]));
  }

  async commit(writes: Writes): Promise<void> {
    let isOurs = false;
    await this.transact((rows, tab) => {
      const owner = tab.get(TAB);
      owner.onsuccess = () => {
        isOurs = owner.result === this.tab;
        for (const [key, value] of isOurs ? writes : []) {
          if (value) rows.put(value, key);
          else rows.delete(key);
        }
      };
    });
    if (!isOurs) throw new Displaced();
  }

  private async transact<T>(work: (rows: IDBObjectStore, tab: IDBObjectStore) => T): Promise<T> {
    try {
      this.database ??= await opened();
      const all = this.database.transaction([ROWS, TAB], "readwrite", { durability: "strict" });
      const outcome = work(all.objectStore(ROWS), all.objectStore(TAB));
      await new Promise((resolve, reject) => {
        all.oncomplete = resolve;
        all.onabort = () => reject(all.error);
      });
      return outcome;
    } catch (error) {
      this.database = null; // Safari closes it while the phone sleeps
      throw error;
    }
  }
}

function opened(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("p2pblank", FORMAT);
    request.onupgradeneeded = () => {
      for (const name of [ROWS, TAB]) request.result.createObjectStore(name);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
