// A dialog that rises over the page. Escape, Back and a tap beside it all close it.

import "./sheet.css";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { classes } from "./hooks";
import { Icon } from "./icon";
import { plain } from "./words";

interface Props {
  title: string;
  close(): void;
  /** The act that `close` sends, if the presenter opened it. */
  closing?: string;
  /** It keeps to the top, out of the keyboard's way. */
  isTyped?: boolean;
  closesOnAct?: boolean;
  children: ComponentChildren;
}

export function Sheet({ title, close, closing, isTyped, closesOnAct, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const latest = useRef(close);
  latest.current = close;
  useLayoutEffect(() => {
    const element = dialog.current;
    const back = (event: Event) => {
      if (element !== [...document.querySelectorAll("dialog")].at(-1)) return;
      event.preventDefault();
      latest.current();
    };
    element?.showModal();
    if (!element?.querySelector("[autofocus]")) element?.querySelector("h2")?.focus();
    addEventListener("back", back);
    return () => {
      removeEventListener("back", back);
      element?.close(); // which hands the focus back
    };
  }, []);
  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape arrives as "cancel".
    <dialog
      ref={dialog}
      class={classes("sheet", isTyped && "typed")}
      aria-labelledby={heading}
      onCancel={(event) => {
        event.preventDefault();
        close();
      }}
      onClick={({ target }) => {
        const isAct = closesOnAct && (target as Element).closest("[data-act]");
        if (isAct || target === dialog.current) close();
      }}
    >
      <header>
        <h2 id={heading} tabIndex={-1}>
          {plain(title)}
        </h2>
        <button type="button" class="round" aria-label="Close" data-act={closing} onClick={close}>
          <Icon name="close" />
        </button>
      </header>
      <div class="inside">{children}</div>
    </dialog>
  );
}
