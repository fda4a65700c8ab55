// The question on its card, and then the guesses and the answer.

import { useRef } from "preact/hooks";
import type { Answer, Asked, Attempt, Quiz } from "../../records";
import { classes, useFit } from "../parts/hooks";
import { Icon } from "../parts/icon";
import { plain, signed, Words } from "../parts/words";
import { Picture } from "../pictures/picture";
import { useSeat } from "../seat";

export function QuizView({ quiz: { asked, before, welcome } }: { quiz: Quiz }) {
  return (
    <section class="quiz" aria-label="The question" aria-live="polite">
      {asked ? <Question key={asked.number} asked={asked} /> : <p class="welcome">{welcome}</p>}
      {before?.answer && (
        <p class="before">
          Before: <Words>{before.text}</Words> <Words class="was">{before.answer.text}</Words>
        </p>
      )}
    </section>
  );
}

function Question({ asked }: { asked: Asked }) {
  const card = useRef<HTMLElement>(null);
  useFit(card, useSeat().page); // any change may leave it more room
  return (
    <article ref={card} class={classes("question", asked.is_void && "void")}>
      <h2>
        {plain(asked.caption)}
        {asked.is_void && " · void"}
      </h2>
      <Words class="asked">{asked.text}</Words>
      {asked.image && <Picture image={asked.image} isLarge />}
      {asked.answer && <Solution key={asked.answer.is_secret} answer={asked.answer} />}
      <ul class="attempts">
        {asked.attempts.map((attempt) => (
          <Guess key={attempt.player} attempt={attempt} />
        ))}
      </ul>
      <ul class="awards">
        {asked.awards.map(([name, points], place) => (
          <li key={place} class={points < 0 ? "loss" : "gain"}>
            <Words>{name}</Words> <b>{signed(points)}</b>
          </li>
        ))}
      </ul>
    </article>
  );
}

function Solution({ answer }: { answer: Answer }) {
  return (
    <p class={classes("solution", answer.is_secret && "secret")}>
      <small>
        {answer.is_secret ? "Only you see the answer" : "The answer"}
        {answer.is_exact && ", word for word"}
      </small>
      <Words class="answer">{answer.text}</Words>
      {answer.also.length > 0 && (
        <small>
          or <Words>{answer.also.join(", ")}</Words>
        </small>
      )}
    </p>
  );
}

function Guess({ attempt: { player, words, right, challenged } }: { attempt: Attempt }) {
  return (
    <li>
      {right === null ? (
        <span class="verdict" />
      ) : (
        <span
          class={right ? "verdict gain" : "verdict loss"}
          role="img"
          aria-label={right ? "Right" : "Wrong"}
        >
          <Icon name={right ? "tick" : "close"} />
        </span>
      )}
      <span>
        <Words class="who">{player}</Words>
        {plain(words)}
        {challenged && <em> (challenged)</em>}
      </span>
    </li>
  );
}
