// The card that was played last, or the one that this player is reading.

import { useEffect, useRef, useState } from "preact/hooks";
import type { CardTable, Spotlight } from "../../records";
import { Act } from "../parts/button";
import { classes } from "../parts/hooks";
import { Icon } from "../parts/icon";
import { counted, plain, Words } from "../parts/words";
import { CardBack, LargeCard } from "./card";

const SHOWN_MS = 2500;

export function Spot({ table: { reading, spotlight, pile, chosen } }: { table: CardTable }) {
  const played = usePaced(spotlight);
  // Each play is turned over once: not again after a look at another card, nor after a reload.
  const revealed = useRef(played?.number);
  if (reading) {
    const { id } = reading.card;
    const putDown = id === chosen ? { id: "choose", value: "" } : { id: "peek", value: id };
    revealed.current = played?.number;
    return (
      <figure class="spot">
        <figcaption>
          <span>{plain(reading.caption)}</span>
          <Act {...putDown} class="round" label="Put it down">
            <Icon name="close" />
          </Act>
        </figcaption>
        <div key={reading.card.id} class="stand lifted">
          <LargeCard face={reading.card} />
        </div>
      </figure>
    );
  }
  if (!played) {
    return (
      <figure class="spot">
        <figcaption>{counted(pile.count, "card")} in the pile</figcaption>
        <div class="stand unplayed">
          <CardBack isLarge />
        </div>
      </figure>
    );
  }
  return (
    <figure class="spot">
      <figcaption>
        <span>
          <Words class="who">{played.player}</Words> played{played.on && " it on "}
          <Words class="who">{played.on ?? ""}</Words>
        </span>
      </figcaption>
      <div
        key={played.number}
        class={classes("stand", played.number !== revealed.current && "reveal")}
      >
        <LargeCard face={played.card} />
      </div>
    </figure>
  );
}

/** Bots play at once, so each card is left up for long enough to be read. */
function usePaced(latest: Spotlight | null): Spotlight | null {
  const shown = useRef({ play: latest, since: 0 });
  const [, redraw] = useState(0);
  const { play, since } = shown.current;
  const wait = since + SHOWN_MS - Date.now();
  if (latest?.number === play?.number) shown.current.play = latest;
  else if (!latest || !play || latest.is_urgent || latest.number < play.number || wait <= 0) {
    shown.current = { play: latest, since: Date.now() };
  }
  useEffect(() => {
    if (shown.current.play === latest) return;
    const timer = setTimeout(() => redraw(Date.now()), wait);
    return () => clearTimeout(timer);
  });
  return shown.current.play;
}
