// Lets the starter stand in for the app. What it cannot do is kept, and done by the app once that has taken over.

/** @typedef {import("./program.js").App} App */

/**
 * @param {import("./program.js").Starter} starter
 * @param {(app: App) => void} replace Puts the app in the starter's place.
 */
export function standIn(starter, replace) {
  /** @type {((handover: string) => App) | undefined} */
  let createApp;
  /** The call into the app that the player is waiting for. @type {((app: App) => void) | undefined} */
  let wanted;
  /** A host page's messages about a game that only the app can start. @type {Event[] | undefined} */
  let held;
  /** @type {string | undefined} */
  let keyNames;

  /** @param {import("./program.js").Program} next */
  function releaseMessages(next) {
    const messages = held ?? [];
    held = undefined;
    for (const message of messages) next.event(message);
  }

  /** This follows every call into the starter, so that the app takes over at the first moment that it may. */
  function settle() {
    if (!starter.isWaiting()) wanted = undefined;
    const handover = createApp && starter.handover();
    if (!createApp || !handover) return wanted || releaseMessages(program);
    starter.free();
    const app = createApp(handover);
    replace(app);
    if (keyNames) app.nameKeys(keyNames);
    wanted?.(app);
    releaseMessages(app);
  }

  /** @param {(app: App) => void} call */
  function leaveToApp(call, isForLink = false) {
    wanted = call;
    starter.waitForApp(isForLink);
    settle();
  }

  /** @type {import("./program.js").Program} */
  const program = {
    event(event) {
      if (held && event.type === "message") return held.push(event);

      if (starter.event(event)) {
        wanted = (app) => app.event(event);
        if (event.type === "message") held = [];
      }
      settle();
    },
    frame() {
      starter.frame();
      settle();
    },
    back() {
      starter.back();
      settle();
    },
    mediaChanged: () => starter.mediaChanged(),
    nameKeys(names) {
      keyNames = names;
      starter.nameKeys(names);
    },
    pasted: (text) => leaveToApp((app) => app.pasted(text)),
    follow: (fragment) => leaveToApp((app) => app.follow(fragment), true),
    filesGiven: (files) => leaveToApp((app) => app.filesGiven(files)),
  };

  return {
    program,

    /** With no argument, the app could not be fetched. @param {typeof createApp} [create] */
    appFetched(create) {
      createApp = create;
      if (!create) starter.appFailed();
      settle();
    },
  };
}
