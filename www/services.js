// What the app asks of the browser and must wait for: workers, files, the server, the clipboard and lasting storage.
// The starter needs none of it, so it is loaded with the app.
import { addFiles, fetchText, urlOf } from "./files.js";
import { saveReportPicture } from "./report-picture.js";
import { drawResult } from "./result-picture.js";
import { openShareSheet, saveFile, toPng } from "./share.js";
import { createWakeLock } from "./wake-lock.js";
import { loadCatalog } from "./words.js";
import { createWorker } from "./worker.js";

export { TILE_STYLES } from "./tile-styles.js";
export { explainFailure } from "./wrong-target.js";

// The build lists the workers' modules, the coach's data and the languages here.
addFiles({});

/** In a built site, only this script knows where the whole catalogues are. @param {string} code */
export const loadWholeCatalog = (code) => loadCatalog(code);

const PROBE_MS = 5000;
const ANSWER_MS = 20_000;
/** A page that is younger than this has just asked for a new version, and asking again would never end. */
const FRESH_PAGE_MS = 10_000;
/** A proxy answers with these for a server that is down. */
const GATEWAY_ERRORS = [502, 504];

/**
 * @param {(call: (app: import("./program.js").App) => void) => void} answer Makes a call into the app.
 * @param {import("./flair/board.js").SurfaceOf} surfaceOf
 */
export function createServices(answer, surfaceOf) {
  const importer = createWorker("importer", "Importer", (result) => answer((app) => app.imported(result)));
  const startEngine = () => createWorker("worker", "Engine", (reply) => answer((app) => app.answered(reply)));
  const finder = startEngine();

  /**
   * Firefox prompts the player for persistence, so it is requested only once a visit.
   * @type {Promise<boolean> | undefined}
   */
  let persistence;

  /** @param {string} text */
  async function copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      answer((app) => app.copied());
    } catch {
      answer((app) => app.copyFailed(text));
    }
  }

  return {
    ask: startEngine().ask,
    search: finder.ask,
    stopSearch: finder.stop,

    give: (/** @type {File[]} */ files) => answer((app) => app.filesGiven(files)),
    sendToImporter: (/** @type {string | File} */ content) => importer.ask(new Blob([content])),
    notifyOfDatabase: () => answer((app) => app.databaseAnswered()),
    keepAwake: createWakeLock(),
    saveReportPicture,

    /** @param {boolean} isWanted */
    confirmLeaving(isWanted) {
      window.onbeforeunload = isWanted ? (event) => event.preventDefault() : null;
    },

    /** The service worker fetches the new version as the page loads, and then loads it once more. */
    updatePage() {
      if (performance.now() > FRESH_PAGE_MS) location.reload();
    },

    /** @type {(address: string, socket: number) => Promise<void>} */
    async probe(address, socket) {
      const signal = AbortSignal.timeout(PROBE_MS);
      const response = await fetch(address, { mode: "no-cors", cache: "no-store", signal }).catch(() => undefined);
      if (response && !GATEWAY_ERRORS.includes(response.status)) answer((app) => app.serverReached(socket));
    },

    /** @param {string} address */
    async fetchLanAddress(address) {
      const text = await fetchText(address).catch(() => "");
      answer((app) => app.lanAddressFetched(URL.canParse(text) ? text.trim() : undefined));
    },

    /** @type {(path: string, address: string, body?: string) => Promise<void>} */
    async askServer(path, address, body) {
      try {
        const response = await fetch(address, {
          method: body ? "POST" : "GET",
          body,
          signal: AbortSignal.timeout(ANSWER_MS),
        });
        const text = await response.text();
        answer((app) => app.serverAnswered(path, response.status, text));
      } catch {
        answer((app) => app.serverAnswered(path, undefined, ""));
      }
    },
    /** @param {File} file */
    async read(file) {
      const text = await file.text().catch(() => undefined);
      answer((app) => app.fileRead(text));
    },

    copy,

    /** @type {(text: string, card?: string) => Promise<void>} */
    async share(text, card) {
      const picture = card ? await toPng(drawResult(JSON.parse(card), surfaceOf), "fangkuai.png") : undefined;
      if (await openShareSheet(text, picture)) return;
      await copy(text);
      if (picture) saveFile(picture);
    },

    persist() {
      // A sandbox refuses persistence, and a page that is not on HTTPS cannot ask for it.
      persistence ??= navigator.storage?.persist?.().catch(() => false);
      persistence?.then((isPersistent) => answer((app) => app.persisted(isPersistent)));
    },

    /** @param {string} code */
    async fetchCatalog(code) {
      const catalog = await loadWholeCatalog(code).catch(() => undefined);
      answer((app) => app.catalogFetched(code, catalog));
    },

    /** @param {string} path */
    async fetchBook(path) {
      const text = await fetchText(urlOf(path)).catch(() => undefined);
      answer((app) => app.bookFetched(text));
    },
  };
}
