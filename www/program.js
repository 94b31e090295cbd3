// The classes that the page's modules export. `src/app.rs` and `src/starter/` say what each method does.

/**
 * What the page's events are forwarded to: the app, or what stands in for it in `starter.js`.
 * @typedef {object} Program
 * @property {(event: Event) => void} event
 * @property {() => void} frame
 * @property {() => void} back
 * @property {() => void} mediaChanged
 * @property {(lines: string) => void} nameKeys
 * @property {(text: string) => void} pasted
 * @property {(fragment: string) => void} follow
 * @property {(files: File[]) => void} filesGiven
 */

/**
 * The answers to what only the app asks of the host.
 * @typedef {object} Answers
 * @property {(answer?: string) => void} answered
 * @property {(answer?: string) => void} imported
 * @property {() => void} databaseAnswered
 * @property {(socket: number) => void} serverReached
 * @property {(address?: string) => void} lanAddressFetched
 * @property {(path: string, status: number | undefined, text: string) => void} serverAnswered
 * @property {() => void} copied
 * @property {(text: string) => void} copyFailed
 * @property {(text?: string) => void} fileRead
 * @property {(isPersistent: boolean) => void} persisted
 * @property {(code: string, catalog?: import("./words.js").Catalog) => void} catalogFetched
 * @property {(text?: string) => void} bookFetched
 */

/** @typedef {Program & Answers} App */

/**
 * @typedef {object} StarterOnly
 * @property {(event: Event) => boolean} event Returns true if the event is one for the app.
 * @property {(isForLink: boolean) => void} waitForApp
 * @property {() => boolean} isWaiting
 * @property {() => void} appFailed
 * @property {() => string | undefined} handover
 * @property {() => void} free
 */

/** @typedef {Pick<Program, "frame" | "back" | "mediaChanged" | "nameKeys"> & StarterOnly} Starter */

export {};
