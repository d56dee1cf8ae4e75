const KEY_BYTES = 16;

/** The right to this device's seat. Each room has its own, so that no host learns the key to another's room. */
export function keyFor(room: string): string {
  const setting = `modernart-key:${room}`;
  const bytes = crypto.getRandomValues(new Uint8Array(KEY_BYTES));
  const fresh = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    const key = localStorage.getItem(setting) ?? fresh;
    localStorage.setItem(setting, key);
    return key;
  } catch {
    return fresh; // storage is blocked, so the seat lasts as long as the page
  }
}
