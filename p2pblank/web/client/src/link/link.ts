// Keeps a channel to the laptop open, through sleep, bad Wi-Fi and the laptop's restarts.

import {
  BEAT_SECONDS,
  type FromBrowser,
  type FromLaptop,
  OTHER_VERSION,
  UNKNOWN_SECRET,
} from "../records";
import { type Bytes, Channel } from "./channel";
import { newSecret, ownKey, secretsToTry } from "./secrets";

const SILENCE_MS = 3 * BEAT_SECONDS * 1000;
const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 2000;

export interface LinkListener {
  received(message: FromLaptop, body: Bytes): void;
  /** Whatever was sent since the last message may not have arrived. */
  lost(): void;
}

export class Link {
  private readonly tab = newSecret();
  private channel: Channel | null = null;
  private timer = 0;
  private heardAt = 0;
  private wait = FIRST_WAIT_MS;
  private isDismissed = false;

  constructor(private readonly listener: LinkListener) {
    // A locked phone runs no timers, and its socket may look open when it is long dead.
    const wake = () => {
      const isFresh = Date.now() - this.heardAt < 1.5 * BEAT_SECONDS * 1000;
      if (!document.hidden && !this.isDismissed && !(this.channel && isFresh)) this.redial();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("pageshow", wake);
    addEventListener("online", wake);
    addEventListener("hashchange", () => this.redial());
    this.dial(secretsToTry());
  }

  send(message: FromBrowser, body?: Uint8Array): void {
    this.channel?.send(message, body);
  }

  redial(): void {
    this.isDismissed = false;
    this.drop();
    this.dial(secretsToTry());
  }

  private dial([secret = "", ...others]: string[]): void {
    this.watch();
    this.channel = new Channel(
      secret,
      { type: "hello", key: ownKey(), tab: this.tab },
      {
        stirred: () => this.watch(),
        received: (message, body) => {
          this.wait = FIRST_WAIT_MS;
          this.listener.received(message, body);
          if (message.type !== "farewell") return;
          this.isDismissed = true;
          this.hangUp();
        },
        closed: (code) => {
          if (code === UNKNOWN_SECRET && others.length) return this.dial(others);
          if (code === OTHER_VERSION) return location.reload();
          this.drop();
          this.after(this.wait, () => this.redial());
          this.wait = Math.min(2 * this.wait, LONGEST_WAIT_MS);
        },
      },
    );
  }

  private watch(): void {
    this.heardAt = Date.now();
    this.after(SILENCE_MS, () => this.redial());
  }

  private after(milliseconds: number, then: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(then, milliseconds);
  }

  private drop(): void {
    this.hangUp();
    this.listener.lost();
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    this.channel?.close();
    this.channel = null;
  }
}
