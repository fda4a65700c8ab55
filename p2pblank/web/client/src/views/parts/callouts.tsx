import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import type { Callout } from "../../records";
import { actionsOf, useSeat } from "../seat";
import { Buttons } from "./button";
import { classes } from "./hooks";
import { plain } from "./words";

const TICK_MS = 250;
const Starts = createContext(new Map<string, number>());

/** Keeps when each countdown began, so that it goes on wherever it is drawn next. */
export function Clocks({ children }: { children: ComponentChildren }) {
  const starts = useRef(new Map<string, number>());
  const timed = useSeat().page.callouts.filter(({ seconds }) => seconds);
  starts.current = new Map(
    timed.map(({ words }) => [words, starts.current.get(words) ?? Date.now()]),
  );
  return <Starts.Provider value={starts.current}>{children}</Starts.Provider>;
}

export function Callouts({ callouts }: { callouts: readonly Callout[] }) {
  const { page, isScreen } = useSeat();
  const first = callouts.find(({ actions }) => actions?.length);
  return (
    <>
      {callouts.map((callout) => {
        const actions = isScreen ? [] : actionsOf(page, callout.actions);
        return (
          <div key={callout.words} class={classes("callout", callout.tone ?? "bold")}>
            <div class="line">
              <p>{plain(callout.words)}</p>
              {!!callout.seconds && <Countdown words={callout.words} seconds={callout.seconds} />}
            </div>
            {actions.length > 0 && (
              <div class="buttons">
                <Buttons actions={actions} hasMain={callout === first} />
              </div>
            )}
          </div>
        );
      })}
    </>
  );
}

function Countdown({ words, seconds }: { words: string; seconds: number }) {
  const start = useContext(Starts).get(words) ?? Date.now();
  const [, tick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => tick(Date.now()), TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, seconds - (Date.now() - start) / 1000);
  const whole = Math.ceil(left);
  return (
    <span class="countdown" role="timer" aria-live="off" style={{ "--left": left / seconds }}>
      {whole < 100 ? whole : `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`}
    </span>
  );
}
