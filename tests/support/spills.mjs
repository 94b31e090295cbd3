/** Runs in the page, and lists the words that are cut off, run out of their button, or lie on other words. */
export function findSpills() {
  const SLACK = 1.5;
  const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
  const styles = new Map();
  const style = (element) => styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);
  const overlap = (one, other, start, end) => Math.min(one[end], other[end]) - Math.max(one[start], other[start]);
  const clips = (element) => style(element).overflowX !== "visible" || style(element).contain === "strict";
  const scrolls = (element) => [style(element).overflowX, style(element).overflowY].includes("auto");

  const [faults, lines] = [new Set(), []];
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement } = texts.currentNode;
    if (!data.trim() || !parentElement.checkVisibility({ visibilityProperty: true, opacityProperty: true })) continue;
    if (parentElement.closest(".unseen, select, textarea, #callout, #countdown")) continue;
    const chain = ancestors(parentElement);
    // An ellipsis says that a name goes on.
    if (chain.some((element) => style(element).textOverflow === "ellipsis")) continue;
    const range = document.createRange();
    range.selectNode(texts.currentNode);
    // What floats or scrolls passes over other words by design.
    const layer = chain.find((element) => /absolute|fixed|sticky/.test(style(element).position) || scrolls(element));
    const scroller = chain.findIndex(scrolls);
    const frames = chain
      .slice(0, scroller < 0 ? -2 : scroller)
      .filter((element) => element.matches("button") || clips(element));
    const words = `"${data.trim().slice(0, 40)}"`;
    for (const { left, right, top, bottom, width } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const line = { left, right, top: top + (bottom - top) / 4, bottom: bottom - (bottom - top) / 4, words, layer };
      const boxes = frames.map((frame) => frame.getBoundingClientRect());
      // Figures that have no room are put wholly out of sight.
      if (
        parentElement.closest("#figures") &&
        boxes.some((box) => overlap(line, box, "left", "right") <= 0 || overlap(line, box, "top", "bottom") <= 0)
      )
        continue;
      const isCut = (box) =>
        overlap(line, box, "left", "right") < width - SLACK ||
        overlap(line, box, "top", "bottom") < line.bottom - line.top - SLACK;
      if (
        boxes.some(isCut) ||
        (scroller < 0 && (left < -SLACK || right > document.documentElement.clientWidth + SLACK))
      )
        faults.add(`cut off: ${words}`);
      const isUnder = (other) =>
        other.layer === layer &&
        overlap(line, other, "left", "right") > SLACK &&
        overlap(line, other, "top", "bottom") > SLACK;
      for (const other of lines.filter(isUnder)) faults.add(`${words} lies on ${other.words}`);
      lines.push(line);
    }
  }
  return [...faults];
}
