// The drawing pad. A stroke is sent when it ends, so other people's arrive between one's own.

import "./pad.css";
import { useRef, useState } from "preact/hooks";
import { type Image, INKS, MAX_POINTS, type PictureField, type Stroke } from "../../records";
import { Act } from "../parts/button";
import { useMedia } from "../parts/hooks";
import { Icon } from "../parts/icon";
import { between, distance, type Point, pathThrough, touches } from "../pictures/ink";
import { Layers, Pixels, Strokes } from "../pictures/picture";
import { useSeat } from "../seat";
import { pointIn } from "./frame";

const INK_NAMES = ["Black", "Red", "Orange", "Yellow", "Green", "Blue", "Purple", "White"];
const WIDTHS = { Thin: 6, Medium: 14, Thick: 44 };
const WIDE: Image = { width: 1000, height: 600, photo: "", thumbnail: "", strokes: [] };
/** Blank paper on an upright screen, where a wide sheet would be a strip. */
const SQUARE: Image = { ...WIDE, height: WIDE.width };
/** In the frame's pixels. Closer points add bytes and a finger's tremble, and no shape. */
const SPACING = 5;
const ERASER_REACH = 16;

interface Tool {
  ink: number;
  width: number;
  isErasing: boolean;
}

export function Pad({ field }: { field: PictureField }) {
  const [tool, setTool] = useState<Tool>({ ink: 0, width: WIDTHS.Medium, isErasing: false });
  const choose = (part: Partial<Tool>) => setTool({ ...tool, isErasing: false, ...part });
  const isUpright = useMedia("(orientation: portrait)");
  const image = field.image ?? (isUpright && !field.pixels ? SQUARE : WIDE);
  return (
    <div class="pad">
      <Paper field={field} image={image} tool={tool} />
      <fieldset class="inks" aria-label="Colour">
        {INKS.map((colour, ink) => (
          <button
            key={colour}
            type="button"
            aria-label={INK_NAMES[ink]}
            aria-pressed={ink === tool.ink && !tool.isErasing}
            style={{ color: colour }}
            onClick={() => choose({ ink })}
          />
        ))}
      </fieldset>
      <fieldset class="tools" aria-label="Tools">
        {Object.entries(WIDTHS).map(([name, width]) => (
          <button
            key={name}
            type="button"
            class="round"
            aria-label={name}
            aria-pressed={width === tool.width && !tool.isErasing}
            onClick={() => choose({ width })}
          >
            <i style={{ width: `${3 + width / 2.4}px` }} />
          </button>
        ))}
        <button
          type="button"
          class="round"
          aria-label="Eraser"
          aria-pressed={tool.isErasing}
          onClick={() => choose({ isErasing: !tool.isErasing })}
        >
          <Icon name="erase" />
        </button>
        <Act id="undo" class="round" label="Undo">
          <Icon name="undo" />
        </Act>
        <Act id="redo" class="round" label="Redo">
          <Icon name="redo" />
        </Act>
        <Act id="clear" class="round" label="Clear">
          <Icon name="clear" />
        </Act>
      </fieldset>
      {image.width > image.height && <p class="turn-it faint">Turn the phone for larger paper.</p>}
    </div>
  );
}

/** One pointer, from when it comes down until it lifts. */
interface Touch extends Tool {
  points: Point[];
  erased: Stroke[];
}

function Paper({ field, image, tool }: { field: PictureField; image: Image; tool: Tool }) {
  const { source, isSettled } = useSeat();
  const [, redraw] = useState({});
  const touching = useRef(new Map<number, Touch>()).current;
  const hasPen = useRef(false);
  /** What was sent stays as it was drawn until the page has it. */
  const sent = useRef({ drawn: [] as Stroke[], erased: [] as Stroke[] });
  if (isSettled) sent.current = { drawn: [], erased: [] };

  const erased = [sent.current, ...touching.values()].flatMap((each) => each.erased);
  const strokes = erased.length
    ? image.strokes.filter((stroke) => !erased.includes(stroke))
    : image.strokes;

  const finish = (touch: Touch) => {
    if (!touch.isErasing) {
      const stroke: Stroke = [touch.ink, touch.width, touch.points.flat()];
      sent.current.drawn = [...sent.current.drawn, stroke];
      if (!field.image) source.act("paper", [image.width, image.height]);
      source.act("stroke", stroke);
    } else if (touch.erased.length) {
      sent.current.erased.push(...touch.erased);
      source.act("erase", touch.erased);
    }
  };

  const extend = (touch: Touch, point: Point) => {
    const last = touch.points.at(-1);
    if (last && distance(last, point) < SPACING) return;
    touch.points.push(point);
    if (touch.isErasing) {
      const swept = sweep(last ?? point, point);
      const isHit = (stroke: Stroke) => swept.some((at) => touches(stroke, at, ERASER_REACH));
      touch.erased.push(...image.strokes.filter((s) => !touch.erased.includes(s) && isHit(s)));
    } else if (touch.points.length === MAX_POINTS) {
      finish(touch);
      touch.points = [point];
    }
  };

  const move = (event: PointerEvent & { currentTarget: SVGSVGElement }) => {
    const touch = touching.get(event.pointerId);
    if (!touch) return;
    extend(touch, pointIn(event.currentTarget, event));
    redraw({});
  };

  const lift = ({ pointerId }: PointerEvent) => {
    const touch = touching.get(pointerId);
    touching.delete(pointerId);
    if (touch) finish(touch);
    redraw({});
  };

  return (
    <svg
      class="paper"
      data-field={field.id}
      viewBox={`0 0 ${image.width} ${image.height}`}
      style={{ "--ratio": image.width / image.height }}
      role="img"
      aria-label="The drawing"
      onPointerDown={(event) => {
        hasPen.current ||= event.pointerType === "pen";
        const isPalm = hasPen.current && event.pointerType === "touch";
        if (isPalm || event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        touching.set(event.pointerId, { ...tool, points: [], erased: [] });
        move(event);
      }}
      onPointerMove={move}
      onPointerUp={lift}
      onPointerCancel={lift}
    >
      {field.pixels && !image.photo && image.strokes.length === 0 && (
        <svg viewBox="0 0 32 16" aria-hidden="true">
          <Pixels pixels={field.pixels} />
        </svg>
      )}
      <Layers image={{ ...image, strokes }} isLarge />
      <Strokes strokes={sent.current.drawn} />
      <g class="ink">
        {[...touching].map(
          ([pointer, { isErasing, ink, width, points }]) =>
            !isErasing && (
              <path key={pointer} d={pathThrough(points)} stroke={INKS[ink]} stroke-width={width} />
            ),
        )}
      </g>
    </svg>
  );
}

/** A quick hand jumps far between two events. */
function sweep(from: Point, to: Point): Point[] {
  const steps = Math.ceil(distance(from, to) / ERASER_REACH) || 1;
  return Array.from({ length: steps }, (_, step) => between(from, to, (step + 1) / steps));
}
