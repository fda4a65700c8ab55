import "./app.css";
import type { Page } from "../records";
import type { Props } from "../source";

export function App({ state, source }: Props) {
  const { standing, page } = state;
  if (standing?.type === "door") return <Door state={state} source={source} />;
  if (standing && standing.type !== "welcome") return <p>{standing.words}</p>;
  return page ? <Actions page={page} source={source} /> : <p>Looking for the table…</p>;
}

function Door({ state, source }: Props) {
  const join = (event: SubmitEvent) => {
    event.preventDefault();
    source.join(String(new FormData(event.target as HTMLFormElement).get("name")), "player");
  };
  return (
    <form onSubmit={join}>
      <label>
        Your name <input name="name" defaultValue={state.name} required />
      </label>
    </form>
  );
}

function Actions({ page, source }: { page: Page } & Pick<Props, "source">) {
  return (
    <main>
      <h1 dir="auto">{page.headline}</h1>
      {page.actions.map(({ id, label }) => (
        <button key={id} type="button" data-act={id} onClick={() => source.act(id)}>
          {label}
        </button>
      ))}
    </main>
  );
}
