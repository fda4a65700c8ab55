import type { Point } from "../pictures/ink";

/** Where a pointer is in a picture's own pixels, held inside its frame. */
export function pointIn(frame: SVGSVGElement, { clientX, clientY }: PointerEvent): Point {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(frame.getScreenCTM()?.inverse());
  return inside(frame, [x, y]);
}

export function inside(frame: SVGSVGElement, [x, y]: Point): Point {
  const { width, height } = frame.viewBox.baseVal;
  const held = (value: number, most: number) => Math.round(Math.min(most, Math.max(0, value)));
  return [held(x, width), held(y, height)];
}
