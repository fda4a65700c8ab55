// What can be done now, under the thumb.

import { useState } from "preact/hooks";
import type { Action } from "../../records";
import { offers, useSeat } from "../seat";
import { Buttons, IconButton } from "./button";
import { Callouts } from "./callouts";
import { useIsWide } from "./hooks";

import { Sheet } from "./sheet";

/** Room in one row, in letters. A button's edges take that of a few. */
const ROOM = { narrow: 36, wide: 90, edges: 5 };

/** `elsewhere` are the actions that have a place of their own on the stage. */
export function Dock({ elsewhere = [], hasMain }: { elsewhere?: string[]; hasMain: boolean }) {
  const { page, isScreen } = useSeat();
  const [isOpen, setIsOpen] = useState(false);
  const called = page.callouts.flatMap(({ actions }) => actions ?? []);
  const placed = new Set([...elsewhere, ...called]);
  const actions = page.actions.filter(({ id, listed }) => listed !== false && !placed.has(id));
  const shown = fitting(actions, useIsWide() ? ROOM.wide : ROOM.narrow);
  const rest = actions.slice(shown.length);
  return (
    <section class="dock" aria-label="What you can do" tabIndex={-1}>
      <div class="callouts" aria-live="polite">
        <Callouts callouts={page.callouts} />
      </div>
      {!isScreen && (
        <div class="buttons">
          <Buttons actions={shown} hasMain={hasMain && called.length === 0} />
          {rest.length > 0 && !offers(page, "menu") && (
            <IconButton icon="more" label="More" onClick={() => setIsOpen(true)} />
          )}
        </div>
      )}
      {isOpen && (
        <Sheet title="More" close={() => setIsOpen(false)} closesOnAct>
          <div class="choices">
            <Buttons actions={rest} hasMain={false} />
          </div>
        </Sheet>
      )}
    </section>
  );
}

function fitting(actions: readonly Action[], room: number): Action[] {
  let used = 0;
  return actions.filter(({ label }, place) => {
    used += label.length + ROOM.edges;
    return place === 0 || used <= room;
  });
}
