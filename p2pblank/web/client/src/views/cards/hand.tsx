import { useLayoutEffect, useRef } from "preact/hooks";
import type { CardTable } from "../../records";
import { Act } from "../parts/button";
import { useSeat } from "../seat";
import { CardBack, SmallCard } from "./card";

/** A tap shows a card large, and the next plays it, or puts it down if it cannot be played. */
export function Hand({ table: { hand, chosen, reading } }: { table: CardTable }) {
  const { page } = useSeat();
  const row = useRef<HTMLUListElement>(null);
  const play = page.actions.find(({ id }) => id === "play" || id === "play_on");
  useLayoutEffect(() => {
    const card = row.current?.querySelector("[aria-pressed=true]");
    card?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [chosen]);
  return (
    <ul ref={row} class="hand" aria-label="Your hand">
      {hand.map((face, place) => {
        if (!face.id) {
          return (
            <li key={`back ${place}`}>
              <CardBack />
            </li>
          );
        }
        const isShown = face.id === chosen && face.id === reading?.card.id;
        const tap = isShown ? { id: play?.id ?? "choose", value: play ? undefined : "" } : null;
        return (
          <li key={face.id}>
            <Act {...(tap ?? { id: "choose", value: face.id })} isPressed={face.id === chosen}>
              <SmallCard face={face} />
            </Act>
          </li>
        );
      })}
    </ul>
  );
}
