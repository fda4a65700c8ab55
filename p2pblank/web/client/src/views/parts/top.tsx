import { actionsOf, useSeat } from "../seat";
import { Act } from "./button";
import { classes } from "./hooks";
import { Icon } from "./icon";
import { InviteButton } from "./invite";
import { plain } from "./words";

const LONG = 56;

/** Whose move it is, or what everybody waits for. */
export function Top() {
  const { page, isScreen } = useSeat();
  return (
    <header class={classes("top", page.is_your_move && "yours")}>
      <h1 class={classes(page.headline.length > LONG && "long")} aria-live="polite">
        {plain(page.headline).replace(/^▶ /, "")}
      </h1>
      {page.aside && <p class="aside">{plain(page.aside)}</p>}
      <InviteButton />
      {!isScreen &&
        actionsOf(page, ["rules", "menu"]).map(({ id, label }) => (
          <Act key={id} id={id} class="round" label={label}>
            <Icon name={id === "menu" ? "more" : "rules"} />
          </Act>
        ))}
    </header>
  );
}
