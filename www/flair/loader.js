// Stands in for the flair (effects, sound, music and haptics) until that has been loaded. The game needs none of it.
import { fetchText } from "../files.js";
import { sourceOf } from "../modules.js";

/** @typedef {ReturnType<typeof import("./index.js").start>} Flair */

/** @param {import("./board.js").SurfaceOf} surfaceOf */
export function awaitFlair(surfaceOf) {
  /** @type {Flair | undefined} */
  let flair;
  /** @type {Parameters<Flair["mix"]>} */
  let mix = [0, 0, false, false];
  let isWanted = false;

  async function load() {
    isWanted = false;
    const { script, wasm: sheet } = sourceOf("flair");
    try {
      // A browser remembers a failed import, so the import waits until a fetch has shown that the network works.
      const styles = await fetchText(sheet);
      const module = await import(script);
      flair ??= module.start(styles, surfaceOf);
      flair?.mix(...mix);
    } catch {
      isWanted = true;
    }
  }

  /**
   * Catches a method's exceptions, since one that passed through the wasm module would leave the app unusable.
   * @type {(name: keyof Flair) => (...parts: unknown[]) => void}
   */
  const guarded =
    (name) =>
    (...parts) => {
      try {
        if (flair) Reflect.apply(flair[name], flair, parts);
      } catch (error) {
        reportError(error);
      }
    };

  const host = {
    // A download that has failed is tried again whenever a game starts, pauses or goes on.
    mix(/** @type {Parameters<Flair["mix"]>} */ ...parts) {
      mix = parts;
      guarded("mix")(...mix);
      if (isWanted) load();
    },
    sound: guarded("sound"),
    land: guarded("land"),
    conclude: guarded("conclude"),
    wipe: guarded("wipe"),
  };
  return { host, load };
}
