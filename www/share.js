// Shares a result through the device's own sheet, where the browser has one.

/** @param {File} file */
export function saveFile(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { download: file.name, href }).click();
  // The download may begin after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(canvas: HTMLCanvasElement, name: string) => Promise<File>} */
export const toPng = (canvas, name) =>
  new Promise((resolve) => canvas.toBlob((blob) => resolve(new File(blob ? [blob] : [], name, { type: "image/png" }))));

/** The player has closed the sheet, or has pressed again while it is open. */
const PLAYERS_OWN_DOING = ["AbortError", "InvalidStateError"];

/**
 * Returns false if there is no sheet, or the page may not open it.
 * @type {(text: string, picture?: File) => Promise<boolean>}
 */
export async function openShareSheet(text, picture) {
  const data = picture ? { text, files: [picture] } : { text };
  if (!navigator.canShare?.(data)) return false;
  try {
    await navigator.share(data);
    return true;
  } catch (error) {
    return error instanceof DOMException && PLAYERS_OWN_DOING.includes(error.name);
  }
}
