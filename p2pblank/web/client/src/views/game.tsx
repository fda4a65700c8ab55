// A game in play. A phone has the table and the story one tap away, and a wide screen shows all.

import "./game.css";
import { useEffect } from "preact/hooks";
import type { Tabletop } from "../records";
import { Hand } from "./cards/hand";
import { Spot } from "./cards/spotlight";
import { StandingRules } from "./cards/table";
import { Fan } from "./door";
import { Dock } from "./parts/dock";
import { classes, useIsWide } from "./parts/hooks";
import { Invite } from "./parts/invite";
import { Story, Ticker } from "./parts/story";
import { Top } from "./parts/top";
import { Words } from "./parts/words";
import { Scores, Table } from "./players";
import { BoardView } from "./quiz/board";
import { QuizView } from "./quiz/question";
import { useSeat } from "./seat";

const LAST_LOOK_MS = 4000;
/** A tap on a card, the story or the rules does what these do. Hiding one's hand is left to the menu. */
const BY_TOUCH = ["next", "read", "talk", "catch"];
/** For while one waits. With something to answer, a phone leaves these to the menu. */
const PASTIMES = ["new_card", "write"];

export function GameView({ tabletop }: { tabletop: Tabletop }) {
  const { page, source, isScreen, invitation } = useSeat();
  const { cards, board, quiz, curtain, players } = tabletop;
  const isWide = useIsWide() || isScreen;
  const isAsked = page.callouts.some(({ actions }) => actions?.length);
  useEffect(() => {
    if (!tabletop.is_over) return;
    const timer = setTimeout(() => source.act("results"), LAST_LOOK_MS);
    return () => clearTimeout(timer);
  }, [tabletop.is_over]);
  return (
    <main class={classes("game", isWide ? "wide" : "narrow", board && "with-board")}>
      <Top />
      {isWide ? <Table tabletop={tabletop} /> : <Scores tabletop={tabletop} />}
      <StandingRules />
      <div class={classes("middle", tabletop.is_paused && "paused")}>
        {cards && <Spot table={cards} />}
        {board && <BoardView board={board} players={players} />}
        {quiz && <QuizView quiz={quiz} />}
        {!(cards || board || quiz) && <Fan isWaiting />}
      </div>
      {isWide ? (
        <aside class="side">
          {isScreen && invitation && <Invite invitation={invitation} />}
          <Story />
        </aside>
      ) : (
        <Ticker />
      )}
      {curtain ? (
        <p class="curtain">
          Pass this to <Words>{curtain.player}</Words>
        </p>
      ) : (
        cards && page.you !== null && <Hand table={cards} />
      )}
      <Dock
        elsewhere={[
          ...BY_TOUCH,
          ...(isWide ? [] : ["undo", ...(isAsked ? PASTIMES : [])]),
          ...(curtain ? [] : ["cover"]),
        ]}
        hasMain={!!curtain || (page.is_your_move && page.callouts.length === 0)}
      />
    </main>
  );
}
