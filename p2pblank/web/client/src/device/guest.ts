// The source whose pages are made in this browser, by a device of its own. The laptop still
// keeps the door, and makes the pages of a screen, of its owner and of a hosted seat.

import { Hosted } from "../hosted";
import { recall, remember } from "../link/secrets";
import { type Farewell, MAX_UPLOAD_BYTES, type Role, type Welcome } from "../records";
import type { Source, State } from "../source";
import { Engine } from "./engine";
import { keepWays, keptWays, moveIn, moveOut } from "./moving";

/** It takes OpenCV, so its form is borrowed from the laptop. What is scanned is for all to see. */
const SCAN = "scan";

export class Guest implements Source {
  state: State;
  private readonly hosted: Hosted = new Hosted(() => this.follow());
  private engine: Engine | null = null;
  private welcome: Welcome | null = null;
  private farewell: Farewell | null = null;
  /** What was asked at the door before the worker was ready. */
  private wish: Role | null = null;
  private isScanning = false;
  private movingIn: "no" | "under way" | "done" = "no";

  constructor(private readonly changed: (state: State) => void) {
    this.state = this.hosted.state;
  }

  join(name: string, role: Role): void {
    remember("name", name);
    if (role === "screen" || this.engine?.fault) this.hosted.join(name, role);
    else this.wish = role;
    this.follow();
  }

  retry(): void {
    this.stop();
    this.farewell = null;
    this.hosted.retry();
  }

  quit(): void {
    this.hosted.say({ type: "quit" });
  }

  act(id: string, value: unknown = null): void {
    if (this.isHosted) {
      this.hosted.act(id, value);
    } else if (id !== SCAN) {
      this.engine?.act(id, value);
    } else if (this.state.link === "open") {
      this.hosted.say({ type: "borrow", is_wanted: true });
      this.hosted.act(SCAN);
      this.isScanning = true;
    }
    this.follow();
  }

  async upload(id: string, file: File): Promise<void> {
    if (this.isHosted || file.size > MAX_UPLOAD_BYTES) return this.hosted.upload(id, file);
    this.engine?.act(id, null, file.name.slice(-200), new Uint8Array(await file.arrayBuffer()));
    this.follow();
  }

  photo(hash: string): Promise<string> {
    return this.isHosted || !this.engine ? this.hosted.photo(hash) : this.engine.photos.url(hash);
  }

  letIn(knock: number, yes: boolean): void {
    this.hosted.letIn(knock, yes);
  }

  move(url: string): void {
    const stop = () => this.end("Your seat has moved to the new tab. You can close this one.");
    moveOut(url, stop);
  }

  private get isHosted(): boolean {
    return !this.welcome || (this.isScanning && Boolean(this.hosted.state.page?.form));
  }

  private follow(): void {
    const { standing, link } = this.hosted.state;
    const isBack = link === "open" && this.state.link === "lost";
    if (standing?.type === "welcome" && standing.has_keys) {
      this.welcome = standing;
      if (isBack && !this.engine?.trouble) this.engine?.line?.dial();
      if (!this.farewell) this.sitDown(standing);
    } else if (standing?.type === "door" || standing?.type === "knocking") {
      if (this.welcome) this.stop();
      this.farewell = null;
      this.waitAtTheDoor();
    } else if (standing?.type === "farewell" && standing.keeps_page && this.engine?.page) {
      this.engine.line?.hangUp();
      if (this.state.link !== "closed") this.engine.act("results", null);
    } else {
      this.stop();
    }
    const isOut =
      standing && !this.welcome && !(standing.type === "farewell" && standing.is_to_all);
    if (isOut) keepWays(null);
    this.followScanning();
    this.state = this.described();
    this.changed(this.state);
  }

  private start(): Engine {
    this.engine ??= new Engine({
      changed: () => this.follow(),
      ended: (words, quits) => {
        if (quits) this.quit();
        this.end(words);
      },
    });
    return this.engine;
  }

  private waitAtTheDoor(): void {
    const { loaded, fault } = this.start();
    const role = this.wish;
    if (!role || !(fault || loaded === 1)) return;
    this.wish = null;
    // After a fault they are asked again, since a hosted seat is not what they asked for.
    if (!fault) this.hosted.join(recall("name"), role, true);
  }

  private sitDown({ is_moving_in }: Welcome): void {
    const engine = this.start();
    if (is_moving_in && opener && this.movingIn === "no") {
      this.movingIn = "under way";
      moveIn(opener).then(() => {
        this.movingIn = "done";
        this.follow();
      });
    }
    const isReady = engine.loaded === 1 && !engine.fault && this.movingIn !== "under way";
    if (isReady && !engine.line) engine.open(recall("name"));
  }

  private followScanning(): void {
    const { page, pending } = this.hosted.state;
    if (!this.isScanning || page?.form || pending) return;
    this.isScanning = false;
    this.hosted.say({ type: "borrow", is_wanted: false });
  }

  private end(words: string): void {
    this.stop();
    this.farewell = {
      type: "farewell",
      words,
      keeps_page: false,
      is_final: false,
      is_to_all: false,
    };
    this.follow();
  }

  private stop(): void {
    this.engine?.stop();
    [this.engine, this.welcome, this.wish, this.isScanning] = [null, null, null, false];
  }

  private described(): State {
    const { engine, welcome, farewell } = this;
    const laptop = this.hosted.state;
    const { standing } = laptop;
    const hasLeft = standing?.type === "farewell" && standing.is_to_all;
    const ways = hasLeft || laptop.link === "lost" ? keptWays() : null;
    const common = { ...laptop, name: recall("name"), ways };
    if (farewell && standing?.type !== "farewell") return { ...common, standing: farewell };
    if (!engine) return common;
    const { loaded, fault, trouble } = engine;
    const own = { loaded, fault, trouble, isAwaited: Boolean(this.wish) };
    if (!welcome) return { ...common, own };
    const { page, pending } = this.isHosted ? laptop : engine;
    const link = hasLeft ? "closed" : laptop.link;
    return { ...common, own, link, standing: welcome, page: fault ? null : page, pending };
  }
}
