// A card's outline on a photo, with corners that a finger or the arrow keys move.

import { useRef, useState } from "preact/hooks";
import type { CornersField } from "../../records";
import { type Point, pointsOf } from "../pictures/ink";
import { Layers } from "../pictures/picture";
import { useSeat } from "../seat";
import { inside, pointIn } from "./frame";

const NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const ARROWS: Record<string, Point> = {
  ArrowLeft: [-5, 0],
  ArrowRight: [5, 0],
  ArrowUp: [0, -5],
  ArrowDown: [0, 5],
};

export function Corners({ field: { id, image, corners } }: { field: CornersField }) {
  const { source, isSettled } = useSeat();
  const frame = useRef<SVGSVGElement>(null);
  const [, redraw] = useState({});
  /** From the finger to its corner, which is thus never hidden under it by a jump. */
  const grip = useRef<Point | null>(null);
  const own = useRef<Point[]>([]);
  if (own.current.length === 0 || (isSettled && !grip.current)) own.current = pointsOf(corners);

  const put = (corner: number, point: Point) => {
    if (frame.current) own.current[corner] = inside(frame.current, point);
    redraw({});
  };
  const send = () => source.act(id, own.current.flat());
  const drop = () => {
    if (grip.current) send();
    grip.current = null;
  };
  const at = (event: PointerEvent) => pointIn(frame.current as SVGSVGElement, event);

  return (
    <div class="corners" data-field={id} style={{ "--ratio": image.width / image.height }}>
      <svg
        ref={frame}
        viewBox={`0 0 ${image.width} ${image.height}`}
        role="img"
        aria-label="The photo"
      >
        <Layers image={image} isLarge />
        <path
          class="around"
          d={`M0 0H${image.width}V${image.height}H0zM${own.current.join(" ")}z`}
        />
        <polygon points={own.current.join(" ")} />
      </svg>
      {own.current.map(([x, y], corner) => (
        <button
          key={NAMES[corner]}
          type="button"
          aria-label={`${NAMES[corner]} corner. The arrow keys move it.`}
          style={{ left: `${(100 * x) / image.width}%`, top: `${(100 * y) / image.height}%` }}
          onPointerDown={(event) => {
            event.currentTarget.setPointerCapture(event.pointerId);
            grip.current = [x - at(event)[0], y - at(event)[1]];
          }}
          onPointerMove={(event) => {
            const [fingerX, fingerY] = at(event);
            if (grip.current) put(corner, [fingerX + grip.current[0], fingerY + grip.current[1]]);
          }}
          onPointerUp={drop}
          onPointerCancel={drop}
          onKeyDown={(event) => {
            const step = ARROWS[event.key];
            if (!step) return;
            event.preventDefault();
            put(corner, [x + step[0], y + step[1]]);
            send();
          }}
        />
      ))}
    </div>
  );
}
