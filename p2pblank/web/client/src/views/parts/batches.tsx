// A long list, of which only so much is in the document as has been scrolled to.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useIsNear } from "./hooks";

const BATCH = 48;

interface Props<T> {
  items: readonly T[];
  /** A place that has to be there from the start. */
  through?: number;
  children(item: T, place: number): ComponentChildren;
}

export function Batches<T>({ items, through = 0, children }: Props<T>) {
  const [asked, ask] = useState(BATCH);
  const count = Math.max(asked, through + 1);
  return (
    <>
      {items.slice(0, count).map(children)}
      {count < items.length && <More key={count} more={() => ask(count + BATCH)} />}
    </>
  );
}

function More({ more }: { more(): void }) {
  const button = useRef<HTMLButtonElement>(null);
  const isNear = useIsNear(button);
  useEffect(() => {
    if (isNear) more();
  }, [isNear]);
  return (
    <button ref={button} type="button" class="button quiet" onClick={more}>
      Show more
    </button>
  );
}
