// What this browser can show at the door.

const SECRET = /^[\w-]{22}$/;
/** Known to everybody. It gets a browser as far as knocking. */
const NO_SECRET = "";

export function newSecret(): string {
  const text = btoa(String.fromCharCode(...crypto.getRandomValues(new Uint8Array(16))));
  return text.slice(0, 22).replaceAll("+", "-").replaceAll("/", "_");
}

const forgetful = new Map<string, string>();

/** A browser that forbids storage throws, and then remembers only until the page is left. */
export function recall(name: "key" | "name" | "ways"): string {
  try {
    return localStorage.getItem(name) ?? forgetful.get(name) ?? "";
  } catch {
    return forgetful.get(name) ?? "";
  }
}

export function remember(name: "key" | "name" | "ways", value: string): void {
  try {
    localStorage.setItem(name, value);
  } catch {
    forgetful.set(name, value);
  }
}

/** It is stored before it is ever sent, and all tabs share it: so one browser is one guest. */
export function ownKey(): string {
  if (!SECRET.test(recall("key"))) remember("key", newSecret());
  return recall("key");
}

/** In the order to try them. A guest who scans again is first of all the guest that they were. */
export function secretsToTry(): string[] {
  const scanned = [location.hash.slice(1)].filter((text) => SECRET.test(text));
  const isInvitation = location.pathname === "/";
  return [...(isInvitation ? [ownKey(), ...scanned] : [...scanned, ownKey()]), NO_SECRET];
}
