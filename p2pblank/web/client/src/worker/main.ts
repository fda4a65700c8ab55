// Runs p2pblank/web/worker/phone.py: messages in, a step, what it wrote stored, messages out.

import type { FromWorker, ToWorker } from "../device/engine";
import { CANNOT_STORE, Displaced, movedTo, Storage } from "../device/storage";
import type { Bytes } from "../link/channel";
import { bytesOf, type PythonBytes } from "./bytes";
import { develop } from "./photos";
import { startPython } from "./python";
import { Rows } from "./rows";

const RETRY_MS = 2000;

interface Phone {
  take(json: string, body: Bytes): void;
  /** Returns the seconds that it may rest. */
  step(): number;
}

const inbox: ToWorker[] = [];
const outbox: FromWorker[] = [];
const rows = new Rows();
let wake = () => {};

const post = (message: FromWorker) => postMessage(message);

self.onmessage = ({ data }) => {
  inbox.push(data);
  wake();
};

/** Until a message comes. Even with no time, the browser gets a turn to deliver them. */
function rest(milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, inbox.length ? 0 : milliseconds);
    wake = () => {
      clearTimeout(timer);
      resolve();
    };
  });
}

async function run(): Promise<void> {
  const [python, hasRoom] = await Promise.all([
    startPython(rows, (part) => post({ type: "progress", part })),
    Storage.hasRoom(),
  ]);
  const { Phone } = python.pyimport("p2pblank.web.worker.phone");
  post({ type: "ready", hasRoom });
  while (!inbox.length) await rest(RETRY_MS);
  const opening = inbox.shift();
  if (opening?.type !== "open") return;
  const storage = new Storage();
  rows.stored = await storage.claim();
  const phone: Phone = Phone(opening.name, (json: string, body: PythonBytes) => {
    outbox.push({ ...JSON.parse(json), body: bytesOf(body) });
  });
  for (;;) {
    for (const { body, ...message } of inbox.splice(0)) {
      const address = message.type === "summons" && movedTo(rows.stored, message.table);
      if (address) return post({ type: "moved", address });
      if (body && message.type === "act" && message.id === "photo") await develop(body);
      phone.take(JSON.stringify(message), body ?? new Uint8Array());
    }
    const seconds = phone.step();
    // A proof would take the laptop's line from the tab that has the device now.
    if (rows.unsaved.size || outbox.some(({ type }) => type === "proof")) await save(storage);
    for (const message of outbox.splice(0)) post(message);
    await rest(1000 * seconds);
  }
}

/** Nothing goes on until it has worked. */
async function save(storage: Storage): Promise<void> {
  for (let failures = 0; ; failures++) {
    try {
      await storage.commit(rows.unsaved);
      rows.unsaved.clear();
      if (failures > 1) post({ type: "trouble", words: "" });
      return;
    } catch (error) {
      if (error instanceof Displaced) throw error;
      if (failures === 1) post({ type: "trouble", words: CANNOT_STORE });
      await new Promise((resolve) => setTimeout(resolve, failures && RETRY_MS));
    }
  }
}

/** Where it happened, and no values: they may be a hand. */
function placeOf({ name, message, type }: Error & { type?: string }): string {
  const [, file, line] = [...message.matchAll(/File "([^"]+)", line (\d+)/g)].pop() ?? [];
  return file ? `${type ?? name} in ${file}, line ${line}` : `${name}: ${message}`;
}

run().catch((error) => {
  if (error instanceof Displaced) post({ type: "displaced" });
  else post({ type: "failed", words: `The game met a fault in this browser (${placeOf(error)}).` });
});
