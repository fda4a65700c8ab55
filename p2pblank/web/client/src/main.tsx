import { render } from "preact";
import { Guest } from "./device/guest";
import { catchBack, catchDoubleTaps, keepFieldInSight } from "./phone";
import type { State } from "./source";
import { App } from "./views/app";

const draw = (state: State) => render(<App state={state} source={source} />, document.body);
const source: Guest = new Guest(draw);

draw(source.state);
catchBack(() => {
  const { page } = source.state;
  if (page?.prompt) source.act("close");
  else if (page?.form) source.act(page.actions.some(({ id }) => id === "back") ? "back" : "done");
});
catchDoubleTaps();
keepFieldInSight();
