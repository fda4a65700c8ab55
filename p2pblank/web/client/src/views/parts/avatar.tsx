// A player's mark: their pawn, or the first letter of their name on their seat's colour.

import type { Player } from "../../records";
import { plain } from "./words";

export type Shape = NonNullable<Player["pawn"]>;

/** Each is about 20 across, around the origin. */
export const SHAPES: Record<Shape, string> = {
  circle: "M0-8a8 8 0 1 0 .01 0z",
  triangle: "M0-9l9 16H-9z",
  square: "M-7-7H7V7H-7z",
  star: "M0-10l3 6.5 7 .8-5.2 4.8 1.4 7L0 5.6l-6.2 3.5 1.4-7L-10-2.7l7-.8z",
  diamond: "M0-10l8 10-8 10-8-10z",
  cross: "M-3-9h6v6h6v6H3v6h-6V3h-6v-6h6z",
};

const COLOURS = 8;

export const colourOf = (seat: number, pawn?: Shape | null) =>
  `colour-${(pawn ? Object.keys(SHAPES).indexOf(pawn) : seat) % COLOURS}`;

export function Avatar({ name, seat, pawn }: { name: string; seat: number; pawn?: Shape | null }) {
  return (
    <span class={`avatar ${colourOf(seat, pawn)}`} aria-hidden="true">
      {pawn ? (
        <svg viewBox="-15 -15 30 30" aria-hidden="true">
          <path d={SHAPES[pawn]} />
        </svg>
      ) : (
        [...plain(name)][0]?.toUpperCase()
      )}
    </span>
  );
}
