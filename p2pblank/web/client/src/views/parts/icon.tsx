const ICONS = {
  back: "M15 5l-7 7 7 7",
  camera: "M3 8h4l2-3h6l2 3h4v11H3zm9 2a3 3 0 1 0 .01 0",
  clear: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  close: "M6 6l12 12M18 6L6 18",
  download: "M12 4v11m-5-4l5 5 5-5M5 20h14",
  erase: "M9 20l-5-5L14 5l7 7-8 8zm-1-9l7 7m-2 2h8",
  hand: "M7 3h10a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H7a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1",
  hosted: "M3 5h18v14H3zm0 4h18",
  invite: "M4 4h6v6H4zm10 0h6v6h-6zM4 14h6v6H4zm10 0h2v2h-2zm4 4h2v2h-2z",
  laptop: "M5 6h14v10H5zM2 19h20",
  more: "M4 7h16M4 12h16M4 17h16",
  pen: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  phone: "M8 3h8a1 1 0 0 1 1 1v16a1 1 0 0 1-1 1H8a1 1 0 0 1-1-1V4a1 1 0 0 1 1-1m3 15h2",
  pin: "M9 4h6v6l3 4H6l3-4zm3 10v7",
  redo: "M15 5l5 5-5 5m5-5H9a5 5 0 0 0 0 10h3",
  rules: "M12 2a10 10 0 1 0 .01 0M9 9.5a3 3 0 1 1 4.5 2.6q-1.5.8-1.5 1.9m0 3v.1",
  send: "M12 19V5m-6 6l6-6 6 6",
  talk: "M4 5h16v11h-9l-4 4v-4H4z",
  tick: "M5 13l4 4L19 7",
  undo: "M9 5l-5 5 5 5m-5-5h11a5 5 0 0 1 0 10h-3",
  upload: "M12 16V5M7 9l5-5 5 5M5 20h14",
};

export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
