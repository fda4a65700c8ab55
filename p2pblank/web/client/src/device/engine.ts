// The page's hold on its worker, from loading it to the pages that it makes.

import { type Bytes, wellFormed } from "../link/channel";
import { newSecret, remember } from "../link/secrets";
import { type Patch, patched } from "../patch";
import { Photos } from "../photos";
import type { FromPhone, Page, ToPhone } from "../records";
import { Line } from "./line";
import { CLAIMS } from "./storage";

export type ToWorker = (ToPhone | { type: "open"; name: string }) & { body?: Bytes };
export type FromWorker =
  | (FromPhone & { body: Bytes })
  | { type: "progress"; part: number }
  | { type: "ready"; hasRoom: boolean }
  | { type: "trouble" | "failed"; words: string }
  | { type: "moved"; address: string }
  | { type: "displaced" };

const DOWNLOADING = 0.7;
const NO_WEBASSEMBLY = "This browser cannot run the game itself, as in Lockdown Mode.";
const NO_ROOM = "This browser's storage is full or turned off, so it could not keep your keys.";
const DISPLACED = "The game is open in another tab of this browser.";

export interface EngineListener {
  changed(): void;
  /** With `quits`, the guest has left the table for good. */
  ended(words: string, quits: boolean): void;
}

export class Engine {
  /** From 0 to 1, when it is ready. */
  loaded = 0;
  /** Why it has stopped, or never started. */
  fault = "";
  /** What holds it up for now. */
  trouble = "";
  page: Page | null = null;
  pending = 0;
  line: Line | null = null;
  readonly photos = new Photos((hashes) => this.post({ type: "fetch", hashes }));
  private readonly worker: Worker | null = null;
  private readonly claims = new BroadcastChannel(CLAIMS);
  private acts = 0;

  constructor(private readonly listener: EngineListener) {
    if (typeof WebAssembly === "undefined") {
      this.fault = NO_WEBASSEMBLY;
      return;
    }
    this.worker = new Worker("/runtime/worker.js", { type: "module" });
    this.worker.onmessage = ({ data }) => this.heard(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      const why = event.message?.replace(/^.*Error: /, "") ?? "It could not be fetched.";
      this.heard({ type: "failed", words: `The game did not start in this browser. ${why}` });
    };
  }

  /** Takes the device from any other tab, and sits down. */
  open(name: string): void {
    this.claims.postMessage(newSecret());
    this.claims.onmessage = () => this.heard({ type: "displaced" });
    this.post({ type: "open", name });
    this.line = new Line((message) => this.post(message));
  }

  act(id: string, value: unknown, file_name: string | null = null, body?: Bytes): void {
    const seen = this.page?.seen ?? 0;
    this.pending += 1;
    const whole = JSON.parse(JSON.stringify(value, wellFormed));
    this.post({ type: "act", number: ++this.acts, id, value: whole, seen, file_name, body });
  }

  stop(): void {
    this.worker?.terminate();
    if (this.worker) this.worker.onmessage = null;
    this.line?.hangUp();
    this.claims.close();
  }

  private post(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private heard(message: FromWorker): void {
    switch (message.type) {
      case "progress":
        this.loaded = Math.max(this.loaded, DOWNLOADING * Math.min(1, message.part));
        break;
      case "ready":
        this.loaded = 1;
        if (!message.hasRoom) this.heard({ type: "failed", words: NO_ROOM });
        break;
      case "failed":
        this.fault ||= message.words;
        this.stop();
        break;
      case "trouble":
        // To the others it is then asleep, and they need not wait for it.
        this.trouble = message.words;
        if (message.words) this.line?.hangUp();
        else this.line?.dial();
        break;
      case "update":
        this.pending = this.acts - message.done;
        if (message.patch) this.page = patched(this.page, message.patch as Patch) as Page;
        break;
      case "photo":
        this.photos.arrived(message.hash, message.body);
        return;
      case "renamed":
        remember("name", message.name);
        return;
      case "displaced":
        this.listener.ended(DISPLACED, false);
        return;
      case "moved":
        this.listener.ended(`Your seat has moved. Go on at ${message.address}`, false);
        return;
      case "left":
        this.listener.ended(message.words, !message.keeps_seat);
        return;
      default:
        this.line?.send(message);
        return;
    }
    this.listener.changed();
  }
}
