// What the browser remembers. Storage may be forbidden or full, and the page works without it.

const fallback = new Map();

/** @type {(key: string) => ?string} */
export function recall(key) {
  try {
    return fallback.get(key) ?? sessionStorage.getItem(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * Kept until the tab closes, since a classroom's computers are shared; or, if `lasting`, for good.
 * @type {(key: string, value: string, lasting?: boolean) => void}
 */
export function remember(key, value, lasting = false) {
  fallback.set(key, value);
  try {
    (lasting ? localStorage : sessionStorage).setItem(key, value);
  } catch {
    // The fallback has it.
  }
}

export function forgetAll() {
  fallback.clear();
  try {
    sessionStorage.clear();
    localStorage.clear();
  } catch {
    // Then nothing was stored.
  }
}
