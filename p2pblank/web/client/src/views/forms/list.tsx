import { useLayoutEffect, useRef } from "preact/hooks";
import type { ListField, Row } from "../../records";
import { Batches } from "../parts/batches";
import { plain, Words } from "../parts/words";
import { useSeat } from "../seat";

export function List({ field }: { field: ListField }) {
  const { page, source } = useSeat();
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    list.current?.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  }, [field.at]);
  const pick = (row: Row) => {
    source.act(field.id, row.id);
    // Where a card is shown for the row, the first tap is for looking at it.
    if (field.pick && (row.id === field.at || !page.form?.preview)) source.act(field.pick);
  };
  if (field.rows.length === 0) return <p class="faint">{plain(field.if_empty)}</p>;
  return (
    <div ref={list} class="list" data-field={field.id}>
      <Batches items={field.rows} through={field.rows.findIndex(({ id }) => id === field.at)}>
        {(row) => (
          <button
            key={row.id}
            type="button"
            data-act={field.id}
            data-value={row.id}
            aria-current={row.id === field.at}
            onClick={() => pick(row)}
          >
            <Words class="label">{row.label}</Words>
            {row.notes?.map(
              (note, at) =>
                note && (
                  <span key={at} class="detail">
                    <span class="unseen">{field.headings[at + 1]}: </span>
                    <Words>{note}</Words>
                  </span>
                ),
            )}
          </button>
        )}
      </Batches>
    </div>
  );
}
