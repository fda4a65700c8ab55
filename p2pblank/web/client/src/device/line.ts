// A device's own socket to the laptop. p2pblank/web/line.py is its other end.
//
// It is kept outside the worker, which may be shuffling for seconds, and must not seem asleep.

import { type Bytes, Channel } from "../link/channel";
import { ownKey } from "../link/secrets";
import type { Again, Convert, FromLaptop, Packet, Proof } from "../records";
import type { ToWorker } from "./engine";
import { keepWays } from "./moving";

const SILENCE_MS = 6000;
const ANSWER_MS = 500;
const FIRST_WAIT_MS = 100;
const LONGEST_WAIT_MS = 2000;

export class Line {
  private table = "";
  private channel: Channel | null = null;
  private timer = 0;
  private wait = FIRST_WAIT_MS;
  private answeredAt = 0;
  /** Summonses that the worker has yet to answer. What it says before is for an earlier socket. */
  private unanswered = 0;
  private isSummoned = false;

  constructor(private readonly pass: (message: ToWorker) => void) {
    this.dial();
  }

  private get isUp(): boolean {
    return this.isSummoned && this.unanswered === 0;
  }

  send({ body, ...message }: (Proof | Packet | Again | Convert) & { body: Bytes }): void {
    if (message.type === "proof") this.unanswered -= 1;
    if (!this.isUp) return;
    this.channel?.send(message, body);
    if (message.type === "proof") this.dialAfter(SILENCE_MS);
  }

  dial(): void {
    this.hangUp();
    this.dialAfter(SILENCE_MS);
    this.channel = new Channel(
      ownKey(),
      { type: "plug" },
      {
        stirred: () => this.stirred(),
        received: (message, body) => this.received(message, body),
        closed: () => {
          this.hangUp();
          this.dialAfter(this.wait);
          this.wait = Math.min(2 * this.wait, LONGEST_WAIT_MS);
        },
      },
    );
  }

  hangUp(): void {
    clearTimeout(this.timer);
    this.channel?.close();
    if (this.isSummoned) this.pass({ type: "unplugged" });
    [this.channel, this.isSummoned] = [null, false];
  }

  /** It answers rather than keeps time, since a hidden tab's timers are slowed. */
  private stirred(): void {
    if (!this.isUp) return;
    this.wait = FIRST_WAIT_MS;
    this.dialAfter(SILENCE_MS);
    if (performance.now() - this.answeredAt < ANSWER_MS) return;
    this.answeredAt = performance.now();
    this.channel?.send({ type: "beat" });
  }

  private received(message: FromLaptop, body: Bytes): void {
    switch (message.type) {
      case "summons":
        clearTimeout(this.timer);
        [this.table, this.isSummoned] = [message.table, true];
        this.unanswered += 1;
        this.pass(message);
        break;
      case "packet":
      case "converted":
        this.pass({ ...message, body });
        break;
      case "doorways":
        keepWays({ ...message, table: this.table });
        break;
    }
  }

  private dialAfter(milliseconds: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.dial(), milliseconds);
  }
}
