// The spiral, with pawns that walk it.

import "./quiz.css";
import { useEffect, useState } from "preact/hooks";
import type { Board, Player, Walk } from "../../records";
import { colourOf, SHAPES } from "../parts/avatar";
import { classes, useMedia } from "../parts/hooks";
import { plain } from "../parts/words";
import type { Point } from "../pictures/ink";

const CELL = 40;
const STEP_MS = 220;
const PIPS = ["4", "08", "048", "0268", "02468", "023568"];

export function BoardView({ board, players }: { board: Board; players: readonly Player[] }) {
  const { side, spaces, walk } = board;
  const walked = useWalk(walk);
  const spaceOf = (player: Player) =>
    (player.name === walk?.player ? walked : null) ?? player.space ?? 0;
  const centreOf = (space: number): Point => {
    const [column, row] = spaces[space - 1] ?? [0, -1];
    return [(column + 0.5) * CELL, (row + 0.5) * CELL];
  };
  const track = [0, ...spaces.map((_, at) => at + 1)].map(centreOf).join(" ");
  const told = players.map(
    ({ name, space }) => `${name} ${space ? `on ${space}` : "at the start"}`,
  );
  return (
    <svg
      class="board"
      viewBox={`-2 ${-CELL} ${side * CELL + 4} ${(side + 1) * CELL + 2}`}
      role="img"
      aria-label={plain(`A spiral of ${spaces.length} spaces: ${told.join(", ")}`)}
    >
      <polyline class="track edge" points={track} />
      <polyline class="track" points={track} />
      <text x={CELL / 2} y={-CELL / 2}>
        START
      </text>
      {spaces.map(([, , shapes], at) => (
        <g key={at} transform={`translate(${centreOf(at + 1)})`}>
          {shapes.length > 1 && <circle class="inner" r={CELL * 0.44} />}
          {shapes.map((shape, nth) => (
            <path
              key={shape}
              class={`space ${colourOf(0, shape)}`}
              d={SHAPES[shape]}
              transform={
                shapes.length > 1 ? `translate(${nth * 15 - 7.5}) scale(.72)` : "scale(.95)"
              }
            />
          ))}
        </g>
      ))}
      {walk && <Die key={walk.serial} die={walk.die} at={[(side - 0.5) * CELL, -CELL / 2 - 1]} />}
      {players.map((player) => {
        const space = spaceOf(player);
        const crowd = players.filter((other) => spaceOf(other) === space);
        const [x, y] = centreOf(space);
        const [across, down, scale] = roomIn(crowd.length, crowd.indexOf(player), space, side);
        return (
          <g
            key={player.name}
            class={classes("pawn", colourOf(0, player.pawn), player.has_turn && "turn")}
            data-space={space}
            style={{ transform: `translate(${x + across}px, ${y + down}px) scale(${scale})` }}
          >
            <circle class="halo" r="21" />
            <circle r="16" />
            {player.pawn && <path d={SHAPES[player.pawn]} />}
          </g>
        );
      })}
    </svg>
  );
}

/** Pawns queue beside the start, and huddle on a space that they share. */
function roomIn(crowd: number, nth: number, space: number, side: number): [number, number, number] {
  if (space === 0) return [CELL * 0.9 + nth * Math.min(28, ((side - 2.4) * CELL) / crowd), 0, 0.75];
  if (crowd === 1) return [0, 0, 1];
  const angle = (nth / crowd + 0.625) * 2 * Math.PI;
  return [10 * Math.cos(angle), 10 * Math.sin(angle), crowd > 3 ? 0.55 : 0.72];
}

function Die({ die, at }: { die: number; at: Point }) {
  return (
    <g transform={`translate(${at})`}>
      <g class="die">
        <rect x="-15" y="-15" width="30" height="30" rx="7" />
        {[...(PIPS[die - 1] ?? "")].map(Number).map((pip) => (
          <circle key={pip} cx={(pip % 3) * 8 - 8} cy={Math.floor(pip / 3) * 8 - 8} r="2.8" />
        ))}
      </g>
    </g>
  );
}

/** The space that the walking pawn has come to, or null once it has arrived. */
function useWalk(walk: Walk | null): number | null {
  const isStill = useMedia("(prefers-reduced-motion: reduce)");
  const [done, setDone] = useState({ serial: walk?.serial, steps: Infinity });
  const steps = done.serial === walk?.serial ? done.steps : 0;
  const space = (walk && !isStill ? [walk.start, ...walk.path][steps] : null) ?? null;
  useEffect(() => {
    if (space === null) return;
    const timer = setTimeout(() => setDone({ serial: walk?.serial, steps: steps + 1 }), STEP_MS);
    return () => clearTimeout(timer);
  }, [walk?.serial, steps]);
  return space;
}
