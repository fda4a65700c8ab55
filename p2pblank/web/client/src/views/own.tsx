// What a guest sees of their browser being a device: its loading, its faults, and moving it.

import type { Own, Props } from "../source";
import { plain } from "./parts/words";

export function Loading({ own }: { own: Own }) {
  if (own.fault || own.loaded === 1) return null;
  return (
    <label class="loading faint">
      <progress value={own.loaded} />
      {own.isAwaited ? "Taking your seat…" : "Loading the game, so that your hand stays here…"}
    </label>
  );
}

export function HostedOffer({ fault }: { fault: string }) {
  return (
    <p class="callout warn" role="alert" data-offer="hosted">
      {plain(fault)} You can play on a hosted seat: the laptop then holds your hand and your
      questions, and could read them.
    </p>
  );
}

/** For one who has a seat already, and whose keys are nowhere else. */
export function Stalled({ state, source }: Props) {
  return (
    <>
      <p role="alert">{plain(state.own?.fault ?? "")}</p>
      <button type="button" class="button main" data-own="retry" onClick={() => source.retry()}>
        Try again
      </button>
      <button type="button" class="button quiet" data-own="quit" onClick={() => source.quit()}>
        Give up this seat
      </button>
    </>
  );
}

export function Doorways({ state: { ways, link }, source }: Props) {
  if (!ways) return null;
  return (
    <>
      <div class="buttons">
        {Object.entries(ways.urls).map(([name, url]) => (
          <button
            key={url}
            type="button"
            class="button"
            data-move={name}
            onClick={() => source.move(url)}
          >
            Go on through {plain(name)}’s laptop
          </button>
        ))}
      </div>
      {link === "lost" && (
        <NewAddress go={(address) => source.move(`http://${address}/seat#${ways.own_pass}`)} />
      )}
    </>
  );
}

/** Scanning its new code would lead to another site, which has none of this one's keys. */
function NewAddress({ go }: { go: (address: string) => void }) {
  return (
    <details>
      <summary>Has the laptop a new address?</summary>
      <form
        class="line"
        onSubmit={(event) => {
          event.preventDefault();
          go(String(new FormData(event.currentTarget).get("address")));
        }}
      >
        <input
          name="address"
          aria-label="The address that the laptop shows"
          placeholder={location.host}
          pattern="\d{1,3}(\.\d{1,3}){3}:\d{1,5}"
          autocomplete="off"
          required
        />
        <button type="submit" class="button">
          Go on there
        </button>
      </form>
    </details>
  );
}
