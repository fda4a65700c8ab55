import type { ComponentChildren } from "preact";
import type { Action } from "../../records";
import { actionsOf, useSeat } from "../seat";
import { classes } from "./hooks";
import { Icon, type IconName } from "./icon";
import { plain } from "./words";

interface ActProps {
  id: string;
  value?: string | number;
  class?: string;
  label?: string;
  isPressed?: boolean;
  children: ComponentChildren;
}

/** Anything whose tap is an act. It keeps the focus while it has to wait. */
export function Act({ id, value, class: name, label, isPressed, children }: ActProps) {
  const { page, source } = useSeat();
  const [action] = actionsOf(page, [id]);
  const mustWait = action ? action.is_move && page.is_sending : id !== page.prompt?.id;
  return (
    <button
      type="button"
      class={name}
      data-act={id}
      data-value={value}
      aria-label={label}
      aria-pressed={isPressed}
      aria-disabled={mustWait || undefined}
      onClick={() => mustWait || source.act(id, value)}
    >
      {children}
    </button>
  );
}

export function Buttons({ actions, hasMain }: { actions: readonly Action[]; hasMain: boolean }) {
  return (
    <>
      {actions.map(({ id, label, detail }, place) => (
        <Act key={id} id={id} class={classes("button", hasMain && place === 0 && "main")}>
          {plain(label)}
          {detail && <span class="unseen">: {plain(detail)}</span>}
        </Act>
      ))}
    </>
  );
}

export function IconButton(props: { icon: IconName; label: string; onClick(): void }) {
  return (
    <button type="button" class="round" aria-label={props.label} onClick={props.onClick}>
      <Icon name={props.icon} />
    </button>
  );
}
