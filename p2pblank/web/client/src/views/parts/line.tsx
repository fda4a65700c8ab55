// A typed line that is sent whole. Until then it outlasts its prompt, and a reload.

import { useRef } from "preact/hooks";
import { MAX_TYPED } from "../../records";
import { useFocus } from "./hooks";
import { Icon } from "./icon";

interface Props {
  field: string;
  label: string;
  /** What the draft is kept under. */
  about: string;
  text?: string;
  placeholder?: string;
  takesFocus?: boolean;
  /** It stays up for the next line. */
  isChat?: boolean;
  send(words: string): void;
}

export function Line({ field, label, about, text, placeholder, takesFocus, isChat, send }: Props) {
  const input = useRef<HTMLInputElement>(null);
  useFocus(input, !!takesFocus, about);
  const submit = (event: Event) => {
    event.preventDefault();
    const element = input.current;
    if (!element || (isChat && !element.value.trim())) return;
    send(element.value);
    draft(about, "");
    if (isChat) element.value = "";
  };
  const first = useRef(draft(about) || text);
  return (
    <form class="line" onSubmit={submit}>
      <input
        ref={input}
        dir="auto"
        data-field={field}
        aria-label={label}
        placeholder={placeholder}
        defaultValue={first.current}
        maxLength={MAX_TYPED}
        autofocus={takesFocus}
        autocomplete="off"
        enterkeyhint="send"
        onInput={({ currentTarget }) => draft(about, currentTarget.value)}
      />
      <button type="submit" class="round main" aria-label="Send">
        <Icon name="send" />
      </button>
    </form>
  );
}

function draft(about: string, words?: string): string {
  try {
    if (words !== undefined) sessionStorage.setItem(`draft ${about}`, words);
    return sessionStorage.getItem(`draft ${about}`) ?? "";
  } catch {
    return ""; // storage may be full or forbidden
  }
}
