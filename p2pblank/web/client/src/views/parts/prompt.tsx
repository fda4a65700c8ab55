// The one question that is open: choices, cards, ticks or a typed line.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Choice, Prompt } from "../../records";
import { LargeCard, SmallCard } from "../cards/card";
import { Picture } from "../pictures/picture";
import { useSeat } from "../seat";
import { Batches } from "./batches";
import { Act } from "./button";
import { Callouts } from "./callouts";
import { classes } from "./hooks";
import { Icon } from "./icon";
import { Line } from "./line";
import { Sheet } from "./sheet";
import { figure, plain, Words } from "./words";

export function PromptView({ prompt }: { prompt: Prompt }) {
  const { page, source } = useSeat();
  const timed = page.callouts.filter(({ seconds }) => seconds);
  return (
    <Sheet
      title={prompt.question}
      closing="close"
      close={() => source.act("close")}
      isTyped={prompt.takes_text}
    >
      <Callouts callouts={timed.map((callout) => ({ ...callout, actions: [] }))} />
      <Answers key={prompt.id} prompt={prompt} />
    </Sheet>
  );
}

function Answers({ prompt }: { prompt: Prompt }) {
  const { page, source } = useSeat();
  const { id, choices } = prompt;
  const [ticked, setTicked] = useState(prompt.ticked);
  const [touched, setTouched] = useState(prompt.start);
  const top = useRef<HTMLDivElement>(null);
  const asked = page.form ? null : page.tabletop?.quiz?.asked;
  const large = touched === null || ticked ? null : choices[touched]?.card;
  const isTypedFirst = prompt.takes_text && choices.length <= 1;

  useLayoutEffect(() => {
    const dialog = top.current?.closest("dialog");
    top.current?.parentElement?.scrollTo(0, 0);
    if (!isTypedFirst) dialog?.querySelector("h2")?.focus();
  }, []);

  const tick = (place: number) => {
    const others = ticked?.filter((each) => each !== place) ?? [];
    setTicked(ticked?.includes(place) ? others : [...others, place]);
    setTouched(place);
  };
  const draw = (choice: Choice, place: number) =>
    ticked ? (
      <button
        key={place}
        type="button"
        class={choice.card ? "pick" : "button"}
        data-tick={place}
        aria-pressed={ticked.includes(place)}
        onClick={() => tick(place)}
      >
        <span class="ticked">
          <Icon name="tick" />
        </span>
        <Shown choice={choice} />
      </button>
    ) : (
      <Act key={place} id={id} value={place} class={choice.card ? "pick" : "button"}>
        <Shown choice={choice} />
      </Act>
    );

  const longest = Math.max(...choices.map(({ label, card }) => (card ? 0 : label.length)));
  return (
    <div ref={top} class="answers">
      {prompt.takes_text && asked && !asked.answer && (
        <div class="quoted">
          <Words>{asked.text}</Words>
          {asked.image && <Picture image={asked.image} isLarge />}
        </div>
      )}
      {large && (
        <div class="stand">
          <LargeCard face={large} />
        </div>
      )}
      {prompt.hint && <p class="faint hint">{plain(prompt.hint)}</p>}
      {prompt.takes_text && (
        <Line
          field="prompt"
          label={prompt.question}
          about={`${asked?.answer ? "" : (asked?.number ?? "")} ${prompt.question}`}
          text={prompt.text}
          takesFocus={isTypedFirst}
          send={(words) => source.act(id, words)}
        />
      )}
      <p class="fault" role="alert">
        {plain(prompt.fault)}
      </p>
      <div
        class={classes(
          "choices",
          choices.some(({ card }) => card) && "of-cards",
          longest <= 6 ? "tiny" : longest <= 24 && choices.length > 5 && "short",
        )}
      >
        <Batches items={choices}>{draw}</Batches>
      </div>
      {choices.length === 0 && !prompt.takes_text && (
        <button type="button" class="button main" onClick={() => source.act("close")}>
          OK
        </button>
      )}
      {ticked && (
        <button
          type="button"
          class="button main confirm"
          data-act={id}
          onClick={() => source.act(id, ticked)}
        >
          {ticked.length ? `Go on with ${figure(ticked.length)}` : "Go on"}
        </button>
      )}
    </div>
  );
}

function Shown({ choice }: { choice: Choice }) {
  if (!choice.card) return <span>{plain(choice.label)}</span>;
  return (
    <>
      <SmallCard face={choice.card} />
      <Words class="under">{choice.label}</Words>
    </>
  );
}
