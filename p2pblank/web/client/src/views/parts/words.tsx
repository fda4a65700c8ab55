// Players' text goes into text nodes, and cannot turn the words around it.

import type { Remark } from "../../records";

/** Without the controls that would reverse the rest of a sentence. */
export const plain = (text: string) => text.replace(/[\u202a-\u202e\u2066-\u2069]/g, "");

/** What one player wrote, in whichever direction it runs. */
export function Words({ children, class: name }: { children?: string; class?: string }) {
  if (!children) return null;
  return (
    <span class={name} dir="auto">
      {plain(children)}
    </span>
  );
}

export const sentenceOf = ({ speaker, text }: Remark) => (speaker ? `${speaker}: ${text}` : text);

export const figure = (number: number) => number.toLocaleString("en").replace("-", "−");

export const signed = (number: number) => (number > 0 ? "+" : "") + figure(number);

export const counted = (count: number, thing: string) =>
  `${figure(count)} ${thing}${count === 1 ? "" : "s"}`;
