// One page, whatever its stage, with what lies over it.

import "./page.css";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Page } from "../records";
import { Looking } from "./door";
import { EndView } from "./end";
import { FormView } from "./forms/form";
import { GameView } from "./game";
import { LobbyView } from "./lobby";
import { Clocks } from "./parts/callouts";
import { classes, useChange, useMoment } from "./parts/hooks";
import { PromptView } from "./parts/prompt";
import { Toasts } from "./parts/toasts";
import { plain, sentenceOf } from "./parts/words";
import { type Seat, SeatContext } from "./seat";

/** A tap that was meant for what has just closed would land on whatever lay under it. */
const STARTLED_MS = 500;

export function PageView(seat: Seat) {
  const { page, isScreen } = seat;
  const isStartled = useMoment(page.interruptions, STARTLED_MS);
  const latest = page.story.at(-1);
  useChange(page.nudges, () => navigator.vibrate?.([60, 60, 60]));
  useEffect(() => {
    document.title = `${page.is_your_move ? "Your move · " : ""}${page.title || "p2pblank"}`;
  }, [page.is_your_move, page.title]);
  useLayoutEffect(() => {
    document.documentElement.classList.toggle("screen", isScreen);
    return () => document.documentElement.classList.remove("screen");
  }, [isScreen]);
  useKeptFocus();
  return (
    <SeatContext.Provider value={seat}>
      <Clocks>
        <div class={classes("page", isStartled && "startled")} data-stage={page.stage}>
          <Stage page={page} />
          {page.prompt && <PromptView prompt={page.prompt} />}
          <Toasts />
          <p class="unseen" aria-live="polite">
            {latest && plain(sentenceOf(latest))}
          </p>
        </div>
      </Clocks>
    </SeatContext.Provider>
  );
}

function Stage({ page }: { page: Page }) {
  if (page.form) return <FormView key={page.form.id} form={page.form} />;
  if (page.lobby) return <LobbyView lobby={page.lobby} />;
  if (page.end) return <EndView end={page.end} />;
  if (page.tabletop) return <GameView tabletop={page.tabletop} />;
  return <Looking words={page.headline} />;
}

/** When a button goes, a keyboard or a screen reader goes on from the dock and not from the top. */
function useKeptFocus(): void {
  const before = useRef<Element | null>(null);
  before.current = document.activeElement;
  useLayoutEffect(() => {
    if (document.activeElement === document.body && before.current?.isConnected === false) {
      document.querySelector<HTMLElement>(".dock")?.focus({ preventScroll: true });
    }
  });
}
