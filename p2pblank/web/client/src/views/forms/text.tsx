// A field that two people may be typing into at once.

import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { MAX_TYPED, type TextField, type Typing } from "../../records";
import { plain } from "../parts/words";
import { useSeat } from "../seat";

const CONTEXT = 40;

/** One-line fields are text areas too, which keep a paste's lines and show all of a long title. */
export function Text({ field, goOn }: { field: TextField; goOn(from: HTMLTextAreaElement): void }) {
  const { source, isSettled } = useSeat();
  const id = useId();
  const area = useRef<HTMLTextAreaElement>(null);
  const own = useRef({ words: "", count: 0, isComposing: false }).current;

  // Changing the words under an input method would end the word that it is putting together.
  const follow = () => {
    const element = area.current;
    if (!element) return;
    if ((isSettled || field.typings >= own.count) && !own.isComposing) {
      rewrite(element, field.value);
      own.words = element.value;
    }
    grow(element);
  };
  useLayoutEffect(follow, [field, isSettled]);

  const send = (element: HTMLTextAreaElement) => {
    if (element.value === own.words) return;
    own.count = Math.max(own.count, field.typings) + 1;
    const typing: Typing = { was: own.words, now: element.value, count: own.count };
    own.words = element.value;
    grow(element);
    source.act(field.id, typing);
  };

  return (
    <div class="text-field">
      <label for={id}>{plain(field.label)}</label>
      <textarea
        ref={area}
        id={id}
        dir="auto"
        data-field={field.id}
        rows={field.is_long ? 3 : 1}
        maxLength={MAX_TYPED}
        placeholder={field.hint}
        enterkeyhint={field.is_long ? "enter" : "next"}
        onInput={({ currentTarget }) => send(currentTarget)}
        onCompositionStart={() => (own.isComposing = true)}
        onCompositionEnd={({ currentTarget }) => {
          own.isComposing = false;
          if (currentTarget.value === own.words) follow();
          else send(currentTarget);
        }}
        onBeforeInput={(event) => {
          // Android's keyboards send no key for Enter, only what it is about to do.
          if (field.is_long || event.inputType !== "insertLineBreak") return;
          event.preventDefault();
          goOn(event.currentTarget);
        }}
      />
    </div>
  );
}

function rewrite(element: HTMLTextAreaElement, words: string): void {
  const { value: old, selectionStart, selectionEnd } = element;
  if (old === words) return;
  element.value = words;
  if (element === document.activeElement) {
    element.setSelectionRange(moved(selectionStart, old, words), moved(selectionEnd, old, words));
  }
}

/** Where a caret belongs once the words around it have changed: by the same letters. */
function moved(caret: number, old: string, words: string): number {
  if (old && words.startsWith(old.slice(0, caret))) return caret;
  if (words.endsWith(old.slice(caret))) return words.length - (old.length - caret);
  for (let length = Math.min(caret, CONTEXT); length > 0; length--) {
    const found = words.indexOf(old.slice(caret - length, caret));
    if (found >= 0) return found + length;
  }
  return caret;
}

function grow(element: HTMLTextAreaElement): void {
  element.style.height = "";
  element.style.height = `${element.scrollHeight + element.offsetHeight - element.clientHeight}px`;
}
