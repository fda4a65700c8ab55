import "./base.css";
import type { Props } from "../source";
import { Door, Farewell, Knocking, Knocks, Looking, Porch } from "./door";
import { Doorways, Loading, Stalled } from "./own";
import { PageView } from "./page";
import { useVisibleHeight } from "./parts/hooks";

export function App({ state, source }: Props) {
  useVisibleHeight();
  return (
    <>
      <div class="lost" role="status">
        {state.link === "lost" && (
          <p>
            Looking for the laptop…
            <small>
              Stay on its Wi-Fi, with this page open. If it has left, ask its owner to open p2pblank
              and choose Resume.
            </small>
          </p>
        )}
        {state.link === "closed" && <p class="faint">The laptop has left the table.</p>}
        {state.own?.trouble && <p>{state.own.trouble}</p>}
        <Doorways state={state} source={source} />
      </div>
      <Standing state={state} source={source} />
    </>
  );
}

function Standing({ state, source }: Props) {
  const { standing, page } = state;
  if (standing?.type === "door")
    return <Door door={standing} name={state.name} own={state.own} source={source} />;
  if (standing?.type === "knocking") return <Knocking knocking={standing} source={source} />;
  if (standing?.type === "farewell") return <Farewell farewell={standing} source={source} />;
  if (state.own?.fault)
    return (
      <Porch>
        <Stalled state={state} source={source} />
      </Porch>
    );
  if (!(standing && page))
    return (
      <Looking words="Looking for the table…">{state.own && <Loading own={state.own} />}</Looking>
    );
  return (
    <>
      <PageView
        page={state.link === "closed" ? { ...page, actions: [], callouts: [] } : page}
        source={source}
        isSettled={state.pending === 0}
        isScreen={standing.role === "screen"}
        invitation={standing.invitation}
      />
      <Knocks knocks={standing.knocks} source={source} />
    </>
  );
}
