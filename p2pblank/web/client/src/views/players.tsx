// Who is playing, and how they stand.

import "./players.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Player, Tabletop } from "../records";
import { Heaps, Row } from "./cards/table";
import { Avatar, colourOf } from "./parts/avatar";
import { classes, useChange } from "./parts/hooks";
import { Icon } from "./parts/icon";
import { Sheet } from "./parts/sheet";
import { counted, figure, signed, Words } from "./parts/words";
import { useSeat } from "./seat";

/** All that lies in front of everybody. */
export function Table({ tabletop }: { tabletop: Tabletop }) {
  const { players, goal, cards } = tabletop;
  const notes = [
    goal !== null && `First to ${figure(goal)}`,
    cards?.is_reversed && "Play is reversed",
  ];
  return (
    <section class={classes("table", cards && "with-cards")} aria-label="The table">
      <p class="goal">{notes.filter(Boolean).join(" · ")}</p>
      <ol class={classes("places", players.length > 4 && "crowded")}>
        {players.map((player, seat) => (
          <Place key={player.name} player={player} seat={seat} tabletop={tabletop} />
        ))}
      </ol>
      {cards && <Heaps table={cards} />}
    </section>
  );
}

function Place({ player, seat, tabletop }: { player: Player; seat: number; tabletop: Tabletop }) {
  const { goal, cards } = tabletop;
  const notes = [
    player.absence,
    player.is_homeward && "on the way back",
    ...(player.notes ?? []).map(({ words }) => words),
  ];
  return (
    <li class={classes("place", standingOf(player), colourOf(seat, player.pawn))}>
      <div class="who">
        <Avatar name={player.name} seat={seat} pawn={player.pawn} />
        <div>
          <Words class="name">{player.name}</Words>
          <span class="holds">
            {player.has_turn && <span class="unseen">Has the turn. </span>}
            {counted(player.holds ?? 0, cards ? "card" : "question")}
            {notes.map(
              (note) =>
                note && (
                  <Words key={note} class="note">
                    {note}
                  </Words>
                ),
            )}
          </span>
        </div>
        <Score score={player.score} />
      </div>
      {cards && <Row cards={player.cards ?? []} place={player.place} />}
      {!!goal && <span class="way" style={{ "--way": Math.max(0, player.score / goal) }} />}
    </li>
  );
}

/** One line of scores, which opens the table. */
export function Scores({ tabletop }: { tabletop: Tabletop }) {
  const { page } = useSeat();
  const [isOpen, setIsOpen] = useState(false);
  const strip = useRef<HTMLButtonElement>(null);
  const { players, goal, cards } = tabletop;
  useLayoutEffect(() => {
    strip.current?.querySelector(".turn")?.scrollIntoView({ block: "nearest", inline: "center" });
  }, [players.findIndex(({ has_turn }) => has_turn)]);
  return (
    <div class="scores">
      <button ref={strip} type="button" data-open="table" onClick={() => setIsOpen(true)}>
        <span class="unseen">The table: </span>
        {players.map((player, seat) => (
          <span key={player.name} class={classes("chip", standingOf(player))}>
            <Avatar name={player.name} seat={seat} pawn={player.pawn} />
            <span class="both">
              <Words class="name">{player.name === page.you ? "You" : player.name}</Words>
              <Score score={player.score} />
            </span>
            {player.notes?.map(({ words, short }) => (
              <Words key={words} class="note">
                {short || words}
              </Words>
            ))}
          </span>
        ))}
        {!!cards?.centre?.count && (
          <span class="chip extra">
            <Icon name="hand" /> {figure(cards.centre.count)} in the centre
          </span>
        )}
        {goal !== null && <span class="chip extra">First to {figure(goal)}</span>}
      </button>
      {isOpen && (
        <Sheet title="The table" close={() => setIsOpen(false)} closesOnAct>
          <Table tabletop={tabletop} />
        </Sheet>
      )}
    </div>
  );
}

const standingOf = (player: Player) =>
  classes(player.has_turn && "turn", player.absence && "absent");

function Score({ score }: { score: number }) {
  const [step, setStep] = useState({ from: score, to: score });
  useChange(score, () => setStep({ from: step.to, to: score }));
  const change = step.to - step.from;
  return (
    <b class="score" style={{ "--letters": figure(score).length }}>
      {figure(score)}
      <span class="unseen"> points. </span>
      {change !== 0 && (
        <span key={step.to} class={change > 0 ? "change gain" : "change loss"} aria-hidden="true">
          {signed(change)}
        </span>
      )}
    </b>
  );
}
