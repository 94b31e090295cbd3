// Installs the service worker, and lets a new version in only while the app is idle.

/** The first download is for playing; the rest of the site can wait this long. */
const INSTALL_DELAY_MS = 1000;

/** Reloads into the menu, since the address may still ask for the game or the link that the player has just left. */
function reloadToMenu() {
  const url = new URL(location.href);
  url.searchParams.delete("autostart");
  url.hash = "";
  if (url.href === location.href) location.reload();
  else location.replace(url);
}

/** @returns {(isIdle: boolean) => void} */
export function keepOffline() {
  let isIdle = false;
  let isOutdated = false;
  /** @type {ServiceWorkerRegistration | undefined} */
  let registration;

  function update() {
    if (isIdle && isOutdated) reloadToMenu();
    else if (isIdle) registration?.waiting?.postMessage("take-over");
  }

  async function install() {
    const workers = navigator.serviceWorker;
    let controller = workers.controller;
    workers.addEventListener("controllerchange", () => {
      isOutdated = controller !== null;
      controller = workers.controller;
      update();
    });
    registration = await workers.register("sw.js");
    const watchInstall = () => registration?.installing?.addEventListener("statechange", update);
    registration.addEventListener("updatefound", watchInstall);
    watchInstall();
    update();
  }

  // `fangkuai.html` has no manifest. A sandbox, or a page that is not on HTTPS, has no service workers, so it
  // needs the network.
  if (document.querySelector("link[rel=manifest]")) setTimeout(() => install().catch(() => {}), INSTALL_DELAY_MS);

  return (idle) => {
    isIdle = idle;
    update();
  };
}
