// The real views with no laptop behind them: a test hands them pages, and reads their acts.

import { render } from "preact";
import { catchBack, catchDoubleTaps, keepFieldInSight } from "./src/phone";
import { App } from "./src/views/app";

let state = { link: "open", standing: null, page: null, pending: 0, name: "" };
const urlOf = (blob) => URL.createObjectURL(blob);

const source = {
  act(id, value = null) {
    window.acts.push([id, value]);
    window.show({ pending: state.pending + 1 });
  },
  async upload(id, file) {
    source.act(id, { name: file.name, data: [...new Uint8Array(await file.arrayBuffer())] });
  },
  photo(hash) {
    const url = fetch(`/photo/${hash}`).then(async (reply) => urlOf(await reply.blob()));
    window.fetched.push(hash);
    window.loads.push(url.then((src) => Object.assign(new Image(), { src }).decode()).catch(String));
    return url;
  },
  join: (name, role) => source.act("join", [name, role]),
  retry: () => source.act("retry"),
  letIn: (knock, yes) => source.act("let in", [knock, yes]),
};

window.acts = [];
window.fetched = [];
window.loads = [];
window.show = (part) => {
  state = { ...state, ...part };
  render(<App state={state} source={source} />, document.body);
};
catchBack(() => source.act("Back"));
catchDoubleTaps();
keepFieldInSight();
