import "./card.css";
import { useRef } from "preact/hooks";
import type { Face } from "../../records";
import { classes, useFit } from "../parts/hooks";
import { Icon } from "../parts/icon";
import { signed, Words } from "../parts/words";
import { Picture, sizeOf } from "../pictures/picture";

/** As high as `--card` says. What does not fit is cut, and shows when it is large. */
export const SmallCard = ({ face }: { face: Face }) => <Card face={face} isLarge={false} />;

/** It fills the `.stand` that it is in. */
export const LargeCard = ({ face }: { face: Face }) => <Card face={face} isLarge />;

export function CardBack({ isLarge = false }) {
  return (
    <span class={`card back ${isLarge ? "large" : "small"}`} role="img" aria-label="Face down" />
  );
}

function Card({ face, isLarge }: { face: Face; isLarge: boolean }) {
  const body = useRef<HTMLSpanElement>(null);
  useFit(isLarge ? body : { current: null }, face);
  if (face.is_face_down) return <CardBack isLarge={isLarge} />;

  const { title, text, image, picture, author, tags = [], marks = [] } = face;
  const hasPicture = !!(image || picture);
  // A photographed card is its own face, whichever way up it was.
  const isWhole = !!image && !title && !text;
  const { width, height } = sizeOf(image);
  const worth = face.value ?? face.points ?? null;
  return (
    <span
      class={classes(
        "card",
        isLarge ? "large" : "small",
        isWhole && "whole",
        !hasPicture && (text ? "wordy" : "bare"),
      )}
      style={isWhole ? { "--ratio": Math.min(2, Math.max(0.5, width / height)) } : undefined}
    >
      <span ref={body} class="body">
        <Words class="title">{title}</Words>
        {hasPicture && <Picture image={image} pixels={picture} isLarge={isLarge} />}
        <Words class="text">{text}</Words>
        {!(title || text || hasPicture) && worth === null && <span class="empty">Blank</span>}
      </span>
      <span class="foot">
        {worth !== null && <Worth worth={worth} written={face.points ?? worth} />}
        {face.is_kept && (
          <span class="kept" role="img" aria-label="It stays on the table">
            <Icon name="pin" />
          </span>
        )}
        {isLarge && tags.length > 0 && (
          <Words class="tags">{tags.map((tag) => `#${tag}`).join(" ")}</Words>
        )}
        {isLarge && author && (
          <span class="author">
            by <Words>{author}</Words>
          </span>
        )}
      </span>
      {marks.length > 0 && <Words class="marks">{marks.join(" · ")}</Words>}
    </span>
  );
}

function Worth({ worth, written }: { worth: number; written: number }) {
  return (
    <span class={classes("worth", worth > 0 && "gain", worth < 0 && "loss")}>
      {written !== worth && <s aria-hidden="true">{signed(written)}</s>}
      {signed(worth)}
      <span class="unseen"> points</span>
    </span>
  );
}
