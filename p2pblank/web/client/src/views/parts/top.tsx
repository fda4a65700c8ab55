import { useSeat } from "../seat";
import { classes } from "./hooks";
import { InviteButton } from "./invite";
import { plain } from "./words";

/** Whose move it is, or what everybody waits for. */
export function Top() {
  const { page } = useSeat();
  return (
    <header class={classes("top", page.is_your_move && "yours")}>
      <h1 aria-live="polite">{plain(page.headline).replace(/^▶ /, "")}</h1>
      {page.aside && <p class="aside">{plain(page.aside)}</p>}
      <InviteButton />
    </header>
  );
}
