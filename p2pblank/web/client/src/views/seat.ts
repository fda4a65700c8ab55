// What every view may reach without being handed it.

import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Action, Invitation, Page } from "../records";
import type { Source } from "../source";

export interface Seat {
  readonly page: Page;
  readonly source: Pick<Source, "act" | "upload" | "photo">;
  /** Whether the page allows for all that was sent. */
  readonly isSettled: boolean;
  /** The table view, which is read from across the room and never touched. */
  readonly isScreen: boolean;
  readonly invitation: Invitation | null;
}

export const SeatContext = createContext<Seat>(null as never);
export const useSeat = () => useContext(SeatContext);

/** Those of `ids` that can be done now, in the order of `ids`. */
export const actionsOf = (page: Page, ids: readonly string[] = []): Action[] =>
  ids.flatMap((id) => page.actions.find((action) => action.id === id) ?? []);

export const offers = (page: Page, id: string) => page.actions.some((action) => action.id === id);
