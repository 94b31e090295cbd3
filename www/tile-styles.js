// The tile styles that a player earns, one of which is also Classic's. Each draws over a plain square of the piece's colour.

/** @type {Record<string, import("./tiles.js").TileStyle>} */
export const TILE_STYLES = {
  /** Two courses of bricks, with the joint of one over the middle of the other. */
  brick({ context, use, x, y, side, line }) {
    const middle = Math.round(side / 2);
    use("#000", 0.34);
    for (const top of [middle - line, side - line]) context.fillRect(x, y + top, side, line);
    context.fillRect(x + middle, y, line, middle - line);
    context.fillRect(x + side - line, y + middle, line, side - middle - line);
    use("#fff", 0.22);
    for (const top of [0, middle]) context.fillRect(x, y + top, side - line, line);
  },

  /** A rounded stone, with the light on one shoulder. */
  jade({ context, use, color, x, y, side }) {
    /** @type {(left: number, top: number, width: number, height: number, radius: number) => void} */
    const pebble = (left, top, width, height, radius) => {
      context.beginPath();
      context.roundRect(x + left * side, y + top * side, width * side, height * side, radius * side);
      context.fill();
    };
    context.clearRect(x, y, side, side);
    use(color, 1);
    pebble(0, 0, 1, 1, 0.26);
    use("#fff", 0.18);
    pebble(0.1, 0.08, 0.8, 0.72, 0.22);
    use("#fff", 0.55);
    pebble(0.18, 0.16, 0.3, 0.11, 0.06);
  },

  /** A window's four panes. */
  lattice({ context, use, x, y, side }) {
    const [bar, pane] = [Math.round(side / 7), Math.round(side * 0.29)];
    use("#000", 0.42);
    for (const left of [bar, side - bar - pane])
      for (const top of [bar, side - bar - pane]) context.fillRect(x + left, y + top, pane, pane);
  },

  /** Paper that is lit from within, between two dark caps. */
  lantern({ context, use, x, y, side }) {
    use("#fff6d8", 0.2);
    for (const width of [0.44, 0.3, 0.14]) {
      context.beginPath();
      context.ellipse(x + side / 2, y + side / 2, side * width, side * 0.39, 0, 0, 2 * Math.PI);
      context.fill();
    }
    const [cap, inset] = [Math.round(side / 9), Math.round(side / 4)];
    use("#000", 0.45);
    for (const top of [0, side - cap]) context.fillRect(x + inset, y + top, side - 2 * inset, cap);
  },

  /** Cut corners, and a square hole. */
  coin({ context, use, square, paper, x, y, side }) {
    const notch = Math.round(side / 10);
    for (const left of [0, side - notch])
      for (const top of [0, side - notch]) context.clearRect(x + left, y + top, notch, notch);
    use(paper, 0.55);
    square(Math.round(side * 0.37));
  },
};
