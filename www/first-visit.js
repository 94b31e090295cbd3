// Decides whether a visitor gets the starter, or only a board.

export const isBoardView = () => /[?&]view=board(&|$)/i.test(location.search);

function hasStoredData() {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith("fangkuai."));
  } catch {
    // A sandboxed frame throws at any use of storage, so it has nothing stored.
    return false;
  }
}

/** Only `dist/` has a starter, and it can show no stored data, no link, and nothing from a server. */
export const isFirstVisit = () =>
  document.querySelector("meta[name=starter-module]") !== null &&
  !hasStoredData() &&
  !location.hash &&
  !/[?&](room|match|event|club)=/.test(location.search);
