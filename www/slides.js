// Starts the slide show of `?view=board`, and passes it the reader's presses. Nothing runs between them.

import { addFiles, isBuilt } from "./files.js";
import { lateSourceOf, loadModule } from "./modules.js";
import { loadCatalog } from "./words.js";

// The build lists the two modules and their words here.
addFiles({});

/** @type {Record<string, number>} */
const TURNS = { ArrowLeft: -1, ArrowRight: 1, Home: -1e9, End: 1e9 };

/**
 * Returns the code that a short link stands for, and the server's status.
 * @type {(address?: string) => Promise<[code?: string, status?: number]>}
 */
async function fetchStudy(address) {
  const response = address ? await fetch(address).catch(() => undefined) : undefined;
  return [response?.ok ? await response.text() : undefined, response?.status];
}

/** @param {ReturnType<typeof import("./painter.js").createPainter>} painter */
export async function startSlideShow(painter) {
  const isGame = /^#[rm]=/.test(location.hash);
  const { SlideShow } = await loadModule(lateSourceOf(isGame ? "game-slides" : "slides"));
  const folder = isBuilt("slides/en.json") ? "slides" : "lang";
  const [catalog, fetched] = await Promise.all([
    loadCatalog(SlideShow.language(), folder).catch(() => loadCatalog("en", folder)),
    fetchStudy(SlideShow.source()),
  ]);
  const show = isGame ? SlideShow.ofGame(painter, catalog) : SlideShow.ofStudy(painter, catalog, ...fetched);

  addEventListener("click", ({ target }) => {
    if (target instanceof HTMLCanvasElement) show.turn(1);
    else if (target instanceof HTMLButtonElement && target.value) show.go(Number(target.value));
    else if (target instanceof HTMLButtonElement) show.turn(Number(target.dataset.turn));
  });
  addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && show.open(target.selectedIndex));
  addEventListener("keydown", (event) => {
    if (!(event.key in TURNS) || event.altKey || event.metaKey || event.target instanceof HTMLSelectElement) return;
    event.preventDefault();
    show.turn(TURNS[event.key]);
  });
  addEventListener("hashchange", () => location.reload());
}
