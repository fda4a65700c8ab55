// What a phone's browser does by itself, put right once for every view.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PIXELS = 30;

/** Back never leaves the game. It closes what a view has open, and else what `close` does. */
export function catchBack(close: () => void): void {
  // Browsers skip an entry of the history that no tap has led to.
  const guard = () => history.state === "guard" || history.pushState("guard", "");
  addEventListener("click", guard, true);
  addEventListener("keydown", guard, true);
  addEventListener("popstate", () => {
    guard();
    if (dispatchEvent(new Event("back", { cancelable: true }))) close();
  });
}

/** The page may change between two halves of a double tap. The second then hits nothing. */
export function catchDoubleTaps(): void {
  let first: { event: MouseEvent; words: string | null } | null = null;
  let isTouch = false;
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
  addEventListener(
    "click",
    (event) => {
      const words = (event.target as Element).textContent;
      const isSecond = first && (event.detail > 1 || (isTouch && isClose(first.event, event)));
      if (isSecond && (first?.event.target !== event.target || first?.words !== words)) {
        event.preventDefault();
        event.stopPropagation();
      } else if (event.detail) {
        first = { event, words };
      }
    },
    true,
  );
}

// A label's click is passed on to its field within the same moment, and is no second tap.
const isClose = (one: MouseEvent, other: MouseEvent) =>
  other.detail > 0 &&
  other.timeStamp > one.timeStamp &&
  other.timeStamp - one.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(other.clientX - one.clientX, other.clientY - one.clientY) < DOUBLE_TAP_PIXELS;

/** The keyboard takes the lower part of the screen after its field has the focus. */
export function keepFieldInSight(): void {
  visualViewport?.addEventListener("resize", () => {
    const field = document.activeElement;
    if (!field?.matches("input, textarea")) return;
    // By the next frame the views have made room.
    requestAnimationFrame(() => field.scrollIntoView({ block: "nearest" }));
  });
}
