const RELEASE_MS = 60_000;

/** Hands a file to the browser as a download. */
export function saveFile({ name, text }: { name: string; text: string }, type: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), RELEASE_MS);
}
