import { offers, useSeat } from "../seat";
import { Act } from "./button";
import { classes } from "./hooks";
import { Icon } from "./icon";
import { InviteButton } from "./invite";
import { plain } from "./words";

/** Whose move it is, or what everybody waits for. */
export function Top() {
  const { page, isScreen } = useSeat();
  return (
    <header class={classes("top", page.is_your_move && "yours")}>
      <h1 aria-live="polite">{plain(page.headline).replace(/^▶ /, "")}</h1>
      {page.aside && <p class="aside">{plain(page.aside)}</p>}
      <InviteButton />
      {offers(page, "rules") && !isScreen && (
        <Act id="rules" class="round" label="The rules">
          <Icon name="rules" />
        </Act>
      )}
    </header>
  );
}
