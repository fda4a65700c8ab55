// Applies what p2pblank/web/patch.py writes.

export type Patch =
  { to: unknown } | { fields: Record<string, Patch> } | { items: (number | Patch)[] };

export function patched(old: unknown, patch: Patch): unknown {
  if ("to" in patch) return patch.to;
  if ("items" in patch) {
    const items = old as unknown[];
    return patch.items.map((item, place) =>
      typeof item === "number" ? items[item] : patched(items?.[place], item),
    );
  }
  const record = { ...(old as Record<string, unknown>) };
  for (const [name, change] of Object.entries(patch.fields)) {
    record[name] = patched(record[name], change);
  }
  return record;
}
