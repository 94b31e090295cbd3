// Starts the engine's or the importer's worker on first use.
import { fetchOk, fetchText, urlOf } from "./files.js";
import { lateSourceOf } from "./modules.js";

// A sandboxed frame or a file:// page may not load a worker from an address, and the worker may not
// fetch. So it is made from this text, and its messages bring the module and the data files.
const WORKER = `onmessage = ({ data: { script, wasm, kind } }) => {
  const helper = import("data:text/javascript;charset=utf-8," + encodeURIComponent(script)).then(async (module) => {
    await module.default({ module_or_path: wasm });
    return new module[kind]();
  });
  const reader = new FileReaderSync();
  const bytesOf = (blob) => new Uint8Array(reader.readAsArrayBuffer(blob));
  const read = (ready, blob) =>
    ready.isCapture(bytesOf(blob.slice(0, 256))) ? ready.readCapture(bytesOf(blob)) : ready.answer(reader.readAsText(blob, "utf-8"));
  const answer = (ready, data) => data instanceof Blob ? read(ready, data) : ready.answer(data, (part) => postMessage(part));
  const work = (ready, data) => data.file ? ready.load(data.file, new Uint8Array(data.bytes)) : postMessage(answer(ready, data));
  onmessage = ({ data }) => helper.then((ready) => work(ready, data)).catch(reportError);
};`;

/** @param {string} url */
const fetchBytes = async (url) => (await fetchOk(url)).arrayBuffer();

/**
 * @param {"worker" | "importer"} name The name of the worker's module.
 * @param {"Engine" | "Importer"} kind The class that the module exports.
 * @param {(answer?: string) => void} receive Gets each answer, or nothing if the worker has failed.
 */
export function createWorker(name, kind, receive) {
  /** @type {Promise<Worker> | undefined} */
  let running;

  /** The data files that the worker has been sent. */
  const sent = new Set();

  function fail() {
    running = undefined;
    sent.clear();
    receive();
  }

  async function start() {
    const source = lateSourceOf(name);
    const [script, wasm] = await Promise.all([fetchText(source.script), fetchBytes(source.wasm)]);
    const worker = new Worker(URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" })));
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = () => {
      worker.terminate();
      fail();
    };
    worker.postMessage({ script, wasm, kind }, [wasm]);
    return worker;
  }

  /** @type {(started: Promise<Worker>, file: string) => Promise<Worker>} */
  async function sendDataFile(started, file) {
    const [worker, bytes] = await Promise.all([started, fetchBytes(urlOf(file)).catch(() => undefined)]);
    if (bytes === undefined) {
      worker.terminate();
      throw new Error(`${file} could not be fetched`);
    }
    worker.postMessage({ file, bytes }, [bytes]);
    return worker;
  }

  /** @type {(request: unknown, file?: string) => void} Takes a request, and the path of the data file that it needs. */
  function ask(request, file) {
    running ??= start();
    if (file && !sent.has(file)) {
      sent.add(file);
      running = sendDataFile(running, file);
    }
    const awaited = running;
    // A failure is reported once, however many requests were waiting, and not after a fresh start.
    awaited.then(
      (worker) => worker.postMessage(request),
      () => running === awaited && fail(),
    );
  }

  /** Ends the worker in the middle of its work. The next request starts another. */
  function stop() {
    running?.then(
      (worker) => worker.terminate(),
      () => {},
    );
    running = undefined;
    sent.clear();
  }

  return { ask, stop };
}
