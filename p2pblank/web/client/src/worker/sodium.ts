// libsodium's C functions, for worker/stand_ins/libsodium.py.

import load from "libsodium-sumo";
import { bytesOf, type PythonBytes } from "./bytes";

type Library = Record<`_${string}`, (...values: number[]) => number> & { HEAPU8: Uint8Array };

export async function sodium() {
  const library = (await load()) as Library;
  const run = (name: string, ...values: number[]) => library[`_${name}`]?.(...values) ?? -1;
  if (run("sodium_init") < 0) throw new Error("libsodium did not start.");

  /** With a size, the first argument is made for it to write to, and comes back unless it fails. */
  return (name: string, size: number | undefined, ...values: (PythonBytes | number)[]) => {
    const taken: number[] = [];
    const place = (bytes: Uint8Array) => {
      const at = run("malloc", bytes.length + 1);
      taken.push(at);
      library.HEAPU8.set(bytes, at);
      return at;
    };
    try {
      const inputs = values.map((each) => (typeof each === "number" ? each : place(bytesOf(each))));
      if (size === undefined) return run(`crypto_${name}`, ...inputs);
      const output = place(new Uint8Array(size));
      if (run(`crypto_${name}`, output, ...inputs)) return undefined;
      return library.HEAPU8.slice(output, output + size);
    } finally {
      for (const at of taken) run("free", at);
    }
  };
}
