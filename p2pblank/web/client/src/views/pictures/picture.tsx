// A photo with strokes on top, or pixel art. Only what is on the screen is fetched and decoded.

import "./picture.css";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Image, INKS, PALETTE, type Stroke } from "../../records";
import { useIsNear } from "../parts/hooks";
import { useSeat } from "../seat";
import { pathOf } from "./ink";

const PIXELS = { width: 32, height: 16 };

interface Props {
  image?: Image | null;
  pixels?: string;
  isLarge?: boolean;
}

export const sizeOf = (image?: Image | null) => image ?? PIXELS;

export function Picture({ image, pixels = "", isLarge = false }: Props) {
  const frame = useRef<SVGSVGElement>(null);
  const isNear = useIsNear(frame);
  const { width, height } = sizeOf(image);
  return (
    <svg
      ref={frame}
      class="picture"
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label="A picture"
    >
      {isNear && (image ? <Layers image={image} isLarge={isLarge} /> : <Pixels pixels={pixels} />)}
    </svg>
  );
}

export function Layers({ image, isLarge }: { image: Image; isLarge: boolean }) {
  const { photo, thumbnail, width, height } = image;
  // The small copy comes first, and stands in until the full one has travelled.
  const hashes = [...new Set([thumbnail || photo, isLarge && photo])].filter((hash) => !!hash);
  return (
    <svg width={width} height={height} aria-hidden="true">
      {hashes.length > 0 && <rect class="blank" width={width} height={height} />}
      {hashes.map((hash) => hash && <Photo key={hash} hash={hash} image={image} />)}
      <Strokes strokes={image.strokes} />
    </svg>
  );
}

export function Strokes({ strokes }: { strokes: readonly Stroke[] }) {
  return useMemo(
    () => (
      <g class="ink">
        {strokes.map((stroke, place) => (
          <path key={place} d={pathOf(stroke)} stroke={INKS[stroke[0]]} stroke-width={stroke[1]} />
        ))}
      </g>
    ),
    [strokes],
  );
}

function Photo({ hash, image: { width, height } }: { hash: string; image: Image }) {
  const { source } = useSeat();
  const [url, setUrl] = useState("");
  useEffect(() => {
    source.photo(hash).then(setUrl, () => {});
  }, []);
  if (!url) return null;
  return (
    <image
      href={url}
      width={width}
      height={height}
      preserveAspectRatio="none"
      onError={() => setUrl("")}
    />
  );
}

export function Pixels({ pixels }: { pixels: string }) {
  const { width, height } = PIXELS;
  if (pixels.length !== width * height || /[^0-9a-f]/.test(pixels)) {
    return <rect class="blank" width={width} height={height} />;
  }
  const paths = PALETTE.map(() => "");
  for (const [at, digit] of [...pixels].entries()) {
    paths[parseInt(digit, 16)] += `M${at % width} ${Math.floor(at / width)}h1v1h-1z`;
  }
  return (
    <g shape-rendering="crispEdges">
      {paths.map(
        (d, ink) => ink > 0 && d && <path key={ink} d={d} fill={`rgb(${PALETTE[ink]})`} />,
      )}
    </g>
  );
}
