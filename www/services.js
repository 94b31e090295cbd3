// What the app asks of the browser and must wait for: workers, files, the clipboard and lasting storage.
// The starter needs none of it, so it is loaded with the app.
import { fetchText, urlOf } from "./files.js";
import { loadCatalog } from "./words.js";
import { createWorker } from "./worker.js";

/**
 * @param {(call: (app: import("./program.js").App) => void) => void} answer Makes a call into the app.
 * @param {() => File | undefined} givenFile Returns the file that the player last dropped or chose.
 */
export function createServices(answer, givenFile) {
  const askImporter = createWorker("importer", "Importer", (result) => answer((app) => app.imported(result)));

  /**
   * Firefox prompts the player for persistence, so it is requested only once a visit.
   * @type {Promise<boolean> | undefined}
   */
  let persistence;

  return {
    ask: createWorker("worker", "Engine", (reply) => answer((app) => app.answered(reply))),

    sendToImporter: (/** @type {string | undefined} */ text) => askImporter(text ? new Blob([text]) : givenFile()),

    /** @param {File} file */
    async read(file) {
      const text = await file.text().catch(() => undefined);
      answer((app) => app.fileRead(text));
    },

    /** @param {string} text */
    async copy(text) {
      try {
        await navigator.clipboard.writeText(text);
        answer((app) => app.copied());
      } catch {
        answer((app) => app.copyFailed(text));
      }
    },

    persist() {
      // A sandbox refuses persistence, and a page that is not on HTTPS cannot ask for it.
      persistence ??= navigator.storage?.persist?.().catch(() => false);
      persistence?.then((isPersistent) => answer((app) => app.persisted(isPersistent)));
    },

    /** @param {string} code */
    async fetchCatalog(code) {
      const catalog = await loadCatalog(code).catch(() => undefined);
      answer((app) => app.catalogFetched(code, catalog));
    },

    /** @param {string} path */
    async fetchBook(path) {
      const text = await fetchText(urlOf(path)).catch(() => undefined);
      answer((app) => app.bookFetched(text));
    },
  };
}
