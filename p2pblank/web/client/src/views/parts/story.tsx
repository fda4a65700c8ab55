// What has happened and what was said, with the latest in sight.

import { useState } from "preact/hooks";
import type { Remark } from "../../records";
import { actionsOf, offers, useSeat } from "../seat";
import { Act } from "./button";
import { Icon } from "./icon";
import { Line } from "./line";
import { Sheet } from "./sheet";
import { plain, Words } from "./words";

const MOST_LINES = 200;

export function Story() {
  const { page, source, isScreen } = useSeat();
  const from = Math.max(0, page.story.length - MOST_LINES);
  return (
    <section class="story" aria-label="Story and chat">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys scroll it. */}
      <div class="lines" tabIndex={0}>
        <ol>
          {page.story.slice(from).map((remark, place) => (
            <li key={from + place} class={remark.speaker ? "said" : undefined}>
              <Told remark={remark} />
            </li>
          ))}
        </ol>
      </div>
      {!isScreen && offers(page, "say") && (
        <Line
          field="say"
          about="say"
          label="Say to the table"
          placeholder="Say something"
          isChat
          send={(words) => source.act("say", words)}
        />
      )}
    </section>
  );
}

/** The latest line, which opens the rest. */
export function Ticker() {
  const { page } = useSeat();
  const [isOpen, setIsOpen] = useState(false);
  const [undo] = actionsOf(page, ["undo"]);
  const latest = page.story.at(-1);
  return (
    <div class="ticker">
      <button type="button" data-open="story" onClick={() => setIsOpen(true)}>
        <Icon name="talk" />
        <span class="unseen">Story and chat: </span>
        <span key={page.story.length} class="latest">
          {latest ? <Told remark={latest} /> : "Say something"}
        </span>
      </button>
      {undo && (
        <Act id="undo" class="button quiet" label={plain(`Undo ${undo.detail ?? ""}`)}>
          <Icon name="undo" />
          {undo.label}
        </Act>
      )}
      {isOpen && (
        <Sheet title="Story and chat" close={() => setIsOpen(false)}>
          <Story />
        </Sheet>
      )}
    </div>
  );
}

function Told({ remark: { speaker, text } }: { remark: Remark }) {
  if (!speaker) return <>{plain(text)}</>;
  return (
    <>
      <Words class="speaker">{speaker}</Words> <Words>{text}</Words>
    </>
  );
}
