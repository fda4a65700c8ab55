// The stored rows, as Python sees them: at once. What it writes is gathered, to be stored together.

import type { Stored, Writes } from "../device/storage";
import { bytesOf, type PythonBytes } from "./bytes";

export class Rows {
  stored: Stored = new Map();
  unsaved: Writes = new Map();

  /** In order, and without the prefix. */
  under(prefix: string) {
    return [...this.stored]
      .filter(([key]) => key.startsWith(prefix))
      .sort(([one], [other]) => (one < other ? -1 : 1))
      .map(([key, value]) => [key.slice(prefix.length), value] as const);
  }

  write(key: string, value?: PythonBytes): void {
    const bytes = value && bytesOf(value);
    this.unsaved.set(key, bytes);
    if (bytes) this.stored.set(key, bytes);
    else this.stored.delete(key);
  }

  clear(prefix: string): void {
    for (const [key] of this.under(prefix)) this.write(prefix + key);
  }

  /** Whether any row holds this text, as one that names a photo does. */
  mention(text: string): boolean {
    const decoder = new TextDecoder("latin1");
    return [...this.stored.values()].some((value) => decoder.decode(value).includes(text));
  }
}
