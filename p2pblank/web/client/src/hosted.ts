// The source whose pages are made on the laptop.

import type { Bytes } from "./link/channel";
import { Link } from "./link/link";
import { recall, remember } from "./link/secrets";
import { type Patch, patched } from "./patch";
import { Photos } from "./photos";
import {
  type Act,
  type FromBrowser,
  type FromLaptop,
  MAX_UPLOAD_BYTES,
  type Page,
  type Role,
} from "./records";
import type { Source, State } from "./source";

export class Hosted implements Omit<Source, "quit" | "move"> {
  state: State = {
    link: "connecting",
    standing: null,
    page: null,
    pending: 0,
    name: recall("name"),
  };
  private readonly link = new Link({
    received: (message, body) => this.received(message, body),
    lost: () => this.lost(),
  });
  private readonly photos = new Photos((hashes) => {
    if (this.isIn) this.link.send({ type: "fetch", hashes });
  });
  private acts = 0;
  private unanswered: { act: Act; body?: Uint8Array }[] = [];
  /** Whether the socket that is open now has been welcomed. */
  private isIn = false;

  constructor(private readonly changed: (state: State) => void) {}

  join(name: string, role: Role, has_keys = false): void {
    remember("name", name);
    this.link.send({ type: "join", name: name.slice(0, 100), role, has_keys });
    this.change({ name });
  }

  retry(): void {
    this.link.redial();
  }

  act(id: string, value: unknown = null): void {
    // A tap that cannot be sent now would surprise its player later. Words and ink would be missed.
    if (this.isIn || value !== null) this.send(id, value, null);
  }

  async upload(id: string, file: File): Promise<void> {
    if (file.size > MAX_UPLOAD_BYTES) {
      throw new Error(`A file can have at most ${MAX_UPLOAD_BYTES >> 20} MB. Pick a smaller one.`);
    }
    this.send(id, null, file.name.slice(-200), new Uint8Array(await file.arrayBuffer()));
  }

  photo(hash: string): Promise<string> {
    return this.photos.url(hash);
  }

  letIn(knock: number, yes: boolean): void {
    this.link.send({ type: "verdict", knock, lets_in: yes });
  }

  say(message: FromBrowser): void {
    this.link.send(message);
  }

  private send(id: string, value: unknown, file_name: string | null, body?: Uint8Array): void {
    const seen = this.state.page?.seen ?? 0;
    const act: Act = {
      type: "act",
      number: ++this.acts,
      id,
      value,
      seen,
      file_name,
    };
    this.unanswered.push({ act, body });
    if (this.isIn) this.link.send(act, body);
    this.change({});
  }

  private received(message: FromLaptop, body: Bytes): void {
    switch (message.type) {
      case "door":
      case "knocking":
      case "farewell":
        this.isIn = false;
        this.unanswered = [];
        if (message.type === "farewell" && message.keeps_page && this.state.page) {
          this.change({ link: "closed" });
        } else {
          this.change({ link: "open", standing: message, page: null });
        }
        break;
      case "welcome":
        if (!this.isIn) this.catchUp();
        this.change({ link: "open", standing: message });
        break;
      case "update": {
        const { page } = this.state;
        this.unanswered = this.unanswered.filter(({ act }) => act.number > message.done);
        this.change({
          page: message.patch ? (patched(page, message.patch as Patch) as Page) : page,
        });
        break;
      }
      case "photo":
        this.photos.arrived(message.hash, body);
        break;
    }
  }

  private catchUp(): void {
    this.isIn = true;
    for (const { act, body } of this.unanswered) this.link.send(act, body);
    this.photos.askAgain();
  }

  private lost(): void {
    this.isIn = false;
    this.change({ link: "lost" });
  }

  private change(part: Partial<State>): void {
    this.state = { ...this.state, ...part, pending: this.unanswered.length };
    this.changed(this.state);
  }
}
