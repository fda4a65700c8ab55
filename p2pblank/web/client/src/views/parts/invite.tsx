import { useState } from "preact/hooks";
import type { Invitation } from "../../records";
import { useSeat } from "../seat";
import { IconButton } from "./button";
import { Sheet } from "./sheet";

const MARGIN = 4;

export function Invite({ invitation: { address, squares } }: { invitation: Invitation }) {
  const side = squares.length + 2 * MARGIN;
  const runs = squares.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return (
    <figure class="invite">
      <svg
        viewBox={`${-MARGIN} ${-MARGIN} ${side} ${side}`}
        role="img"
        aria-label="QR code to join"
      >
        <path d={runs.join("")} />
      </svg>
      <figcaption>
        <strong>Scan to play</strong>
        <span>{address.replace(/^http:\/\/|\/?(#.*)?$/g, "")}</span>
      </figcaption>
    </figure>
  );
}

export function InviteButton() {
  const { invitation, isScreen } = useSeat();
  const [isOpen, setIsOpen] = useState(false);
  if (!invitation || isScreen) return null;
  return (
    <>
      <IconButton icon="invite" label="Invite a friend" onClick={() => setIsOpen(true)} />
      {isOpen && (
        <Sheet title="Invite a friend" close={() => setIsOpen(false)}>
          <Invite invitation={invitation} />
        </Sheet>
      )}
    </>
  );
}
