// All that comes before a page and after the last: asking for a name, knocking, and goodbye.

import "./door.css";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type * as records from "../records";
import type { Own, Source } from "../source";
import { HostedOffer, Loading } from "./own";
import { useFocus } from "./parts/hooks";
import { plain } from "./parts/words";

type WithSource<T> = T & { source: Source };

export function Door({
  door,
  name,
  own,
  source,
}: WithSource<{ door: records.Door; name: string; own?: Own }>) {
  const field = useRef<HTMLInputElement>(null);
  useFocus(field, true, door);
  const join = (role: records.Role) => {
    if (role === "screen" || field.current?.reportValidity()) {
      source.join(field.current?.value ?? "", role);
    }
  };
  return (
    <Porch>
      {own?.fault && <HostedOffer fault={own.fault} />}
      <form
        onSubmit={(event) => {
          event.preventDefault();
          join("player");
        }}
      >
        <label for="name">What shall we call you?</label>
        <div class="line">
          <input
            ref={field}
            id="name"
            name="name"
            dir="auto"
            defaultValue={name}
            required
            autocomplete="given-name"
            autocapitalize="words"
            enterkeyhint="go"
          />
          <button type="submit" class="button main">
            {own?.fault ? "Play hosted" : "Play"}
          </button>
        </div>
        <p class="fault" role="alert">
          {plain(door.fault)}
        </p>
      </form>
      {own && <Loading own={own} />}
      {!door.is_invited && <p class="faint">Somebody at the laptop will let you in.</p>}
      <div class="buttons">
        <button
          type="button"
          class="button quiet"
          data-role="watcher"
          onClick={() => join("watcher")}
        >
          Just watch
        </button>
        <button
          type="button"
          class="button quiet"
          data-role="screen"
          onClick={() => join("screen")}
        >
          Be the big screen
        </button>
      </div>
    </Porch>
  );
}

export function Knocking({ knocking, source }: WithSource<{ knocking: records.Knocking }>) {
  return (
    <Porch isWaiting>
      <p role="status">{plain(knocking.words)}</p>
      <p class="digits">{knocking.check}</p>
      <button type="button" class="button quiet" onClick={() => source.retry()}>
        Go back
      </button>
    </Porch>
  );
}

export function Farewell({ farewell, source }: WithSource<{ farewell: records.Farewell }>) {
  return (
    <Porch heading="Until next time">
      <p role="alert">{plain(farewell.words)}</p>
      {!farewell.is_final && (
        <button type="button" class="button main" onClick={() => source.retry()}>
          Join again
        </button>
      )}
    </Porch>
  );
}

export function Looking({ words, children }: { words: string; children?: ComponentChildren }) {
  return (
    <Porch isWaiting>
      <p role="status">{plain(words)}</p>
      {children}
    </Porch>
  );
}

export function Knocks({ knocks, source }: WithSource<{ knocks: readonly records.Knock[] }>) {
  const answer = (number: number, yes: boolean) => (
    <button
      type="button"
      class={yes ? "button main" : "button"}
      data-knock={yes ? "yes" : "no"}
      onClick={() => source.letIn(number, yes)}
    >
      {yes ? "Let them in" : "No"}
    </button>
  );
  return (
    <div class="knocks" aria-live="polite">
      {knocks.map(({ number, question }) => (
        <div key={number} class="callout warn">
          <p>{plain(question)}</p>
          <div class="buttons">
            {answer(number, true)}
            {answer(number, false)}
          </div>
        </div>
      ))}
    </div>
  );
}

interface PorchProps {
  heading?: string;
  isWaiting?: boolean;
  children: ComponentChildren;
}

export function Porch({ heading = "Pull up a chair", isWaiting, children }: PorchProps) {
  return (
    <main class="porch">
      <Fan isWaiting={isWaiting} />
      <h1>{heading}</h1>
      {children}
    </main>
  );
}

const DOODLES = [
  "M22 30q0-13 13-13t13 11q0 7-8 11-5 3-5 10m0 11v1",
  "M35 17l6 15 16 1-12 11 4 16-14-9-14 9 4-16-12-11 16-1z",
  "M16 38l2-18 11 9q6-2 12 0l11-9 2 18q2 20-19 20t-19-20m12 2v2m14-2v2m-11 7q4 4 8 0",
];

export function Fan({ isWaiting = false }) {
  return (
    <div class={isWaiting ? "fan waiting" : "fan"}>
      {DOODLES.map((doodle) => (
        <svg key={doodle} viewBox="0 0 70 98" aria-hidden="true">
          <path d={doodle} />
          <path d="M16 74q10-3 19 0t19 0M22 84q7-2 13 0t13 0" class="scribble" />
        </svg>
      ))}
    </div>
  );
}
