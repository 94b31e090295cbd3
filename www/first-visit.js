// Who gets the starter.

function hasStoredData() {
  try {
    return Object.keys(localStorage).some((key) => key.startsWith("fangkuai."));
  } catch {
    // A sandbox refuses even to be asked, and so has none.
    return false;
  }
}

/** Only `dist/` has a starter, and it can show no stored data, link or room. */
export const isFirstVisit = () =>
  document.querySelector("meta[name=starter-module]") !== null &&
  !hasStoredData() &&
  !location.hash &&
  !new URLSearchParams(location.search).has("room");
