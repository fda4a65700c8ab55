// Anything that is written, drawn or picked from. No kind of form has a layout of its own.

import "./form.css";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Face, Form, ProseField, TickField } from "../../records";
import { LargeCard } from "../cards/card";
import { Act } from "../parts/button";
import { Dock } from "../parts/dock";
import { classes } from "../parts/hooks";
import { Icon } from "../parts/icon";
import { plain } from "../parts/words";
import { actionsOf, offers, useSeat } from "../seat";
import { Corners } from "./corners";
import { Download, Upload } from "./files";
import { List } from "./list";
import { Pad } from "./pad";
import { Text } from "./text";

export function FormView({ form }: { form: Form }) {
  const { page, source } = useSeat();
  const root = useRef<HTMLElement>(null);
  const wayOut = offers(page, "back") ? "back" : "done";
  const hasPad = form.fields.some(({ type }) => type === "picture");
  const isUploadAlone = form.fields.length === 1 && form.fields[0]?.type === "upload";

  useLayoutEffect(() => {
    const fields = [...(root.current?.querySelectorAll<HTMLElement>("[data-field]") ?? [])];
    const wanted = fields.find(({ dataset }) => dataset.field === form.focus);
    (wanted?.matches("textarea") ? wanted : root.current?.querySelector("h1"))?.focus();
  }, [form.refusals]);

  useLayoutEffect(() => {
    const leave = ({ key }: KeyboardEvent) => {
      if (key === "Escape" && !document.querySelector("dialog")) source.act(wayOut);
    };
    addEventListener("keydown", leave);
    return () => removeEventListener("keydown", leave);
  }, [wayOut]);

  const goOn = (from: HTMLTextAreaElement) => {
    const texts = [...(root.current?.querySelectorAll("textarea") ?? [])];
    const next = texts[texts.indexOf(from) + 1];
    if (next) next.focus();
    else if (form.submit) source.act(form.submit);
  };

  return (
    <main ref={root} class={classes("form", isUploadAlone && "upload-alone")} data-kind={form.kind}>
      <header class="top">
        <Act id={wayOut} class="button quiet">
          <Icon name="back" />
          {actionsOf(page, [wayOut])[0]?.label || "Back"}
        </Act>
        <h1 tabIndex={-1}>{plain(form.title)}</h1>
        <span role="status">{page.is_your_move && <b class="your-move">Your move</b>}</span>
      </header>
      <div class={classes("scroller", form.preview && !hasPad && "with-preview")}>
        {form.preview && !hasPad && <Preview face={form.preview} caption={form.caption} />}
        <div class="fields">
          {form.fields.map((field) => (
            <Field key={field.id} field={field} goOn={goOn} hasPad={hasPad} />
          ))}
        </div>
      </div>
      <p class={`advice ${form.tone}`} role="status">
        {plain(form.advice)}
      </p>
      <Dock
        elsewhere={hasPad ? ["undo", "redo", "clear"] : form.preview ? ["picture"] : []}
        hasMain={!isUploadAlone}
      />
    </main>
  );
}

function Preview({ face, caption }: { face: Face; caption: string }) {
  const { page } = useSeat();
  return (
    <figure class="preview">
      <div class="stand">
        <LargeCard face={face} />
      </div>
      {offers(page, "picture") && (
        <Act id="picture" class="button">
          <Icon name="pen" /> Draw
        </Act>
      )}
      <figcaption class="faint">{plain(caption)}</figcaption>
    </figure>
  );
}

interface FieldProps {
  field: Form["fields"][number];
  goOn(from: HTMLTextAreaElement): void;
  hasPad: boolean;
}

function Field({ field, goOn, hasPad }: FieldProps) {
  switch (field.type) {
    case "text":
      return <Text field={field} goOn={goOn} />;
    case "tick":
      return <Tick field={field} />;
    case "list":
      return <List field={field} />;
    case "picture":
      return <Pad field={field} />;
    case "corners":
      return <Corners field={field} />;
    case "upload":
      return <Upload field={field} isBackdrop={hasPad} />;
    case "download":
      return <Download field={field} />;
    case "prose":
      return <Prose field={field} />;
  }
}

function Prose({ field }: { field: ProseField }) {
  return (
    <article class="panel prose" data-field={field.id}>
      {field.blocks.map(([kind, words], at) =>
        kind === "heading" ? (
          <h2 key={at}>{plain(words)}</h2>
        ) : (
          <p key={at} class={kind}>
            {plain(words)}
          </p>
        ),
      )}
    </article>
  );
}

function Tick({ field }: { field: TickField }) {
  const { source, isSettled } = useSeat();
  const isOn = useRef(field.is_on);
  if (isSettled) isOn.current = field.is_on;
  return (
    <label class="tick">
      <input
        type="checkbox"
        data-field={field.id}
        checked={isOn.current}
        onChange={({ currentTarget }) => {
          isOn.current = currentTarget.checked;
          source.act(field.id, currentTarget.checked);
        }}
      />
      {plain(field.label)}
    </label>
  );
}
