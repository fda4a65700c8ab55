// All that the views know of where pages come from.

import type { Door, Doorways, Farewell, Knocking, Page, Role, Welcome } from "./records";

export interface State {
  /**
   * While it is "lost" the last page stays up, what is typed or drawn is kept, and taps are not.
   * It is "closed" when the laptop has left after a game: the results stay, and nothing can be done.
   */
  readonly link: "connecting" | "open" | "lost" | "closed";
  /** Where this browser stands. Null until the laptop has said. */
  readonly standing: Door | Knocking | Welcome | Farewell | null;
  /** Null unless it is welcome. A part that did not change stays the same object. */
  readonly page: Page | null;
  /** Acts that `page` does not allow for yet. A field keeps its own text until there are none. */
  readonly pending: number;
  /** The name that this browser last joined under. */
  readonly name: string;
  /** Unless the laptop makes this browser's pages. */
  readonly own?: Own;
  /** Where a device can go on, when its laptop has gone. */
  readonly ways?: Doorways | null;
}

/** The worker in which a guest's own device runs. */
export interface Own {
  /** From 0 to 1. */
  readonly loaded: number;
  /** The guest has answered the door, and waits for it. */
  readonly isAwaited: boolean;
  /** Why it cannot run. Answering the door then takes a hosted seat. */
  readonly fault: string;
  /** What holds it up for now. */
  readonly trouble: string;
}

export interface Source {
  /** Answers the door. */
  join(name: string, role: Role): void;
  /** Back to the door from a knock, or another try after a farewell. */
  retry(): void;
  act(id: string, value?: unknown): void;
  /** Throws an Error with words for the player if the file is too large. */
  upload(id: string, file: File): Promise<void>;
  /** An address for an `<img>`. It waits for as long as the photo takes to reach the laptop. */
  photo(hash: string): Promise<string>;
  /** The owner's answer to a knock. */
  letIn(knock: number, yes: boolean): void;
  /** Gives up the seat of a device that cannot run. */
  quit(): void;
  /** Through one of the doorways. It opens a tab, so it must come from a tap. */
  move(url: string): void;
}

export interface Props {
  readonly state: State;
  readonly source: Source;
}
