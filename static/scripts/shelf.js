// Keeping things on this device, through a reload. Where the browser will not, they last as long as the page.

const KEPT_MS = 30 * 24 * 3600 * 1000;

/** Each thing has a storage key of its own, so that two tabs never overwrite each other's. */
export function shelf(name) {
  const prefix = `scarbook.${name}.`;
  const unstored = new Map();

  function storedKeys() {
    try {
      return Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? [key.slice(prefix.length)] : []));
    } catch {
      return [];
    }
  }

  function get(key) {
    try {
      return unstored.get(key) ?? JSON.parse(localStorage.getItem(prefix + key)) ?? undefined;
    } catch {
      return undefined;
    }
  }

  function remove(key) {
    unstored.delete(key);
    if (storedKeys().includes(key)) localStorage.removeItem(prefix + key);
  }

  /** A `fleeting` thing, such as a password or a file, is never written down. */
  function put(key, thing) {
    remove(key);
    thing.kept = Date.now();
    try {
      if (!thing.fleeting) return localStorage.setItem(prefix + key, JSON.stringify(thing));
    } catch {
      // Storage is full, or turned off.
    }
    unstored.set(key, thing);
  }

  const keys = () => [...new Set([...storedKeys(), ...unstored.keys()])];
  for (const key of keys()) if (!(get(key)?.kept > Date.now() - KEPT_MS)) remove(key);
  return { get, put, remove, keys, isSafe: () => unstored.size === 0 };
}
