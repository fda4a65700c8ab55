import { useEffect, useState } from "preact/hooks";
import type { Toast } from "../../records";
import { useSeat } from "../seat";
import { plain } from "./words";

const LEAST_MS = 3500;
const LETTER_MS = 50;

export function Toasts() {
  const { toasts } = useSeat().page;
  const [old] = useState(toasts); // those from before a reload have been read
  const isNew = (toast: Toast) =>
    !old.some(({ number, words }) => number === toast.number && words === toast.words);
  return (
    <div class="toasts" role="status">
      {toasts.filter(isNew).map((toast) => (
        <Shown key={toast.number} toast={toast} />
      ))}
    </div>
  );
}

function Shown({ toast }: { toast: Toast }) {
  const [isRead, setIsRead] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setIsRead(true), LEAST_MS + LETTER_MS * toast.words.length);
    return () => clearTimeout(timer);
  }, []);
  return isRead ? null : <p class={`toast ${toast.tone}`}>{plain(toast.words)}</p>;
}
