import "./end.css";
import { COURSE_TOP, type End, type Standing } from "../records";
import { SmallCard } from "./cards/card";
import { Batches } from "./parts/batches";
import { Dock } from "./parts/dock";
import { classes } from "./parts/hooks";
import { Ticker } from "./parts/story";
import { figure, plain, Words } from "./parts/words";
import { offers, useSeat } from "./seat";

const CONFETTI = 28;

export function EndView({ end }: { end: End }) {
  const { page, isScreen } = useSeat();
  return (
    <main class="end">
      <div class="confetti" aria-hidden="true">
        {Array.from({ length: CONFETTI }, (_, at) => (
          <i
            key={at}
            class={`colour-${at % 8}`}
            style={{ "--x": at / CONFETTI, "--late": (at * 0.618) % 1 }}
          />
        ))}
      </div>
      <div class="scroller">
        <h1>
          <svg viewBox="0 0 60 44" aria-hidden="true">
            <path d="M9 39L4 11l15 12L30 4l11 19 15-12-5 28z" />
          </svg>
          {plain(page.headline)}
        </h1>
        <ol class="standings">
          {end.standings.map((standing) => (
            <Result key={standing.name} standing={standing} />
          ))}
        </ol>
        <ul class="highlights">
          {end.highlights.map(({ name, words, card }) => (
            <li key={name} class="panel">
              {card && <SmallCard face={card} />}
              <p>
                <b>{plain(name)}</b>
                {plain(words)}
              </p>
            </li>
          ))}
        </ul>
        {!isScreen && (
          <div class="small-print">
            {end.notes.map((note) => (
              <p key={note}>{plain(note)}</p>
            ))}
            <details>
              <summary>The whole story</summary>
              <Batches items={end.moves}>{(move, at) => <p key={at}>{plain(move)}</p>}</Batches>
            </details>
          </div>
        )}
      </div>
      {offers(page, "say") && <Ticker />}
      <Dock elsewhere={offers(page, "say") ? ["talk"] : []} hasMain />
    </main>
  );
}

function Result({ standing: { name, score, place, is_winner, course } }: { standing: Standing }) {
  return (
    <li class={classes("panel", is_winner && "winner")}>
      <span class="rank">{place}</span>
      <Words class="name">{name}</Words>
      <svg
        class="course"
        viewBox={`0 0 ${Math.max(1, course.length - 1)} ${COURSE_TOP}`}
        preserveAspectRatio="none"
        aria-hidden="true"
      >
        <polyline points={course.map((height, at) => [at, COURSE_TOP - height]).join(" ")} />
      </svg>
      <b class="score">{figure(score)}</b>
    </li>
  );
}
