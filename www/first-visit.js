// Decides whether a visitor gets the starter.

function hasStoredData() {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith("fangkuai."));
  } catch {
    // A sandboxed frame throws at any use of storage, so it has nothing stored.
    return false;
  }
}

/** Only `dist/` has a starter, and it can show no stored data, link or room. */
export const isFirstVisit = () =>
  document.querySelector("meta[name=starter-module]") !== null &&
  !hasStoredData() &&
  !location.hash &&
  !new URLSearchParams(location.search).has("room");
