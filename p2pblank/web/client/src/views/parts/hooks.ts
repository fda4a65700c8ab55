import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

export const classes = (...names: (string | false | null | undefined)[]) =>
  names.filter(Boolean).join(" ");

/** Not for the first value, which a reload would bring back. */
export function useChange<T>(value: T, changed: () => void): void {
  const last = useRef(value);
  useLayoutEffect(() => {
    if (last.current !== value) changed();
    last.current = value;
  }, [value]);
}

/** True for a while after each change. */
export function useMoment(value: unknown, milliseconds: number): boolean {
  const [settled, settle] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => settle(() => value), milliseconds);
    return () => clearTimeout(timer);
  }, [value]);
  return settled !== value;
}

export function useMedia(query: string): boolean {
  const [matches, setMatches] = useState(() => matchMedia(query).matches);
  useEffect(() => {
    const media = matchMedia(query);
    const follow = () => setMatches(media.matches);
    follow();
    media.addEventListener("change", follow);
    return () => media.removeEventListener("change", follow);
  }, [query]);
  return matches;
}

/** The style sheets have the same bounds. */
export const useIsWide = () => useMedia("(min-width: 900px) and (min-height: 500px)");

export function useFocus(ref: RefObject<HTMLElement | null>, isWanted: boolean, when: unknown) {
  useLayoutEffect(() => {
    if (isWanted) ref.current?.focus();
  }, [isWanted, when]);
}

/** Whether it is on the screen, or about to be scrolled there. */
export function useIsNear(ref: RefObject<Element | null>): boolean {
  const [isNear, setIsNear] = useState(false);
  useLayoutEffect(() => {
    const watcher = new IntersectionObserver((seen) => setIsNear(!!seen.at(-1)?.isIntersecting));
    if (ref.current) watcher.observe(ref.current);
    return () => watcher.disconnect();
  }, []);
  return isNear;
}

/** Safari lays its keyboard over the page, where other browsers make the page shorter. */
export function useVisibleHeight(): void {
  useLayoutEffect(() => {
    const follow = () => {
      if (!visualViewport || visualViewport.scale > 1.01) return;
      const { style } = document.documentElement;
      style.setProperty("--visible-height", `${visualViewport.height}px`);
      style.setProperty("--visible-top", `${visualViewport.offsetTop}px`);
    };
    visualViewport?.addEventListener("resize", follow);
    visualViewport?.addEventListener("scroll", follow);
  }, []);
}

const SMALLEST_FIT = 0.5;

/** Lowers `--fit` until the words need no scrolling, since nobody can scroll a television. */
export function useFit(ref: RefObject<HTMLElement | null>, content: unknown): void {
  useLayoutEffect(() => {
    const box = ref.current;
    if (!box) return;
    const fit = () => {
      for (let size = 1; size >= SMALLEST_FIT; size *= 0.92) {
        box.style.setProperty("--fit", size.toFixed(2));
        if (box.scrollHeight <= box.clientHeight + 1) break;
      }
    };
    const watcher = new ResizeObserver(() => requestAnimationFrame(fit));
    fit();
    watcher.observe(box);
    document.fonts.addEventListener("loadingdone", fit);
    return () => {
      watcher.disconnect();
      document.fonts.removeEventListener("loadingdone", fit);
    };
  }, [content]);
}
