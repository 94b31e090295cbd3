// What the app asks of the browser and must wait for: workers, files, the clipboard and lasting storage.
import { fetchText, urlOf } from "./files.js";
import { loadCatalog } from "./words.js";
import { createWorker } from "./worker.js";

/**
 * @param {(call: (app: import("./program.js").App) => void) => void} answer Makes a call into the app.
 * @param {(file: File) => void} onFile
 */
export function createServices(answer, onFile) {
  const askImporter = createWorker("importer", "Importer", (result) => answer((app) => app.imported(result)));
  /** The file that the player last dropped or chose. Only the importer's worker reads it. @type {File | undefined} */
  let given;
  /**
   * Firefox prompts the player for persistence, so it is requested only once a visit.
   * @type {Promise<boolean> | undefined}
   */
  let persistence;

  return {
    ask: createWorker("worker", "Engine", (reply) => answer((app) => app.answered(reply))),

    /** @param {File} file */
    give(file) {
      given = file;
      onFile(file);
    },

    sendToImporter: (/** @type {string | undefined} */ text) => askImporter(text ? new Blob([text]) : given),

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
