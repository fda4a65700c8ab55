// The cards that lie face up, and the rules that stand.

import "./table.css";
import type { CardTable, Face, Heap } from "../../records";
import { Act, Buttons } from "../parts/button";
import { figure, plain } from "../parts/words";
import { actionsOf, useSeat } from "../seat";
import { CardBack, SmallCard } from "./card";

const MOST_IN_A_ROW = 5;

/** The latest few, and a way to read them all. */
export function Row({ cards, place = "" }: { cards: readonly Face[]; place?: string }) {
  const hidden = Math.max(0, cards.length - MOST_IN_A_ROW);
  return (
    <ul class="row">
      {hidden > 0 && (
        <li class="others">
          <Act id="read" value={place} label={`Read all ${figure(cards.length)}`}>
            +{figure(hidden)}
          </Act>
        </li>
      )}
      {cards.slice(hidden).map((face, at) => (
        <li key={face.id || `back ${at}`}>
          <Act id="peek" value={face.id ?? ""}>
            <SmallCard face={face} />
          </Act>
        </li>
      ))}
    </ul>
  );
}

export function Heaps({ table: { pile, discards, centre } }: { table: CardTable }) {
  const top = discards?.cards.at(-1);
  return (
    <div class="heaps">
      <div class="heap">
        <Label heap={pile} />
        {pile.count ? <CardBack /> : <span class="card small gap" />}
      </div>
      {discards && (
        <div class="heap">
          <Label heap={discards} />
          {top ? (
            <Act id="read" value={discards.place}>
              <SmallCard face={top} />
            </Act>
          ) : (
            <span class="card small gap" />
          )}
        </div>
      )}
      {centre && centre.count > 0 && (
        <div class="heap centre">
          <Label heap={centre} />
          <Row cards={centre.cards} place={centre.place} />
        </div>
      )}
    </div>
  );
}

function Label({ heap }: { heap: Heap }) {
  return (
    <h3>
      {heap.label} <b>{figure(heap.count)}</b>
    </h3>
  );
}

/** A rule is caught where it is read. */
export function StandingRules() {
  const { page } = useSeat();
  const standing = page.tabletop?.cards?.standing ?? [];
  const catching = actionsOf(page, ["catch"]);
  if (standing.length + catching.length === 0) return null;
  return (
    <div class="standing">
      <ul aria-label="Standing rules">
        {standing.map((rule, place) => (
          <li key={place}>{plain(rule)}</li>
        ))}
      </ul>
      <Buttons actions={catching} hasMain={false} />
    </div>
  );
}
