// Draws a match's report on a canvas, in the page's colours, and offers it as a PNG file.
import { saveFile, toPng } from "./share.js";

/**
 * `src/ui/screens/report/picture.rs` makes one. Places on the graph are in thousandths, from its left and its bottom.
 * @typedef {object} Picture
 * @property {string} title
 * @property {string} heading
 * @property {string} sentence
 * @property {string[]} names
 * @property {Graph} [graph]
 * @property {string[]} groups
 * @property {string[][]} rows
 *
 * @typedef {{line: number[][], attacks: {at: number, rows: number, is_own: boolean}[], moment?: number}} Graph
 * @typedef {{context: CanvasRenderingContext2D, use: (color: string) => void}} Pen
 */

const [WIDTH, MARGIN, GRAPH_HEIGHT, ROW_HEIGHT, TITLES_WIDTH] = [900, 40, 220, 28, 260];
const INNER = WIDTH - 2 * MARGIN;
const SCALE = 2;

/** @type {(pen: Pen, graph: Graph, names: string[], top: number) => void} */
function drawGraph({ context, use }, { line, attacks, moment }, names, top) {
  const [x, y] = [(at = 0) => MARGIN + (at * INNER) / 1000, (at = 0) => top + GRAPH_HEIGHT * (1 - at / 1000)];
  use("well");
  context.fillRect(MARGIN, top, INNER, GRAPH_HEIGHT);
  use("line");
  context.strokeRect(MARGIN, top, INNER, GRAPH_HEIGHT);
  context.fillRect(MARGIN, y(500), INNER, 1);
  const path = new Path2D();
  for (const [across, up] of line) path.lineTo(x(across), y(up));
  const area = new Path2D(path);
  for (const across of [line.at(-1)?.[0], 0]) area.lineTo(x(across), y(0));
  use("good");
  context.globalAlpha = 0.28;
  context.fill(area);
  context.globalAlpha = 1;
  for (const attack of attacks) {
    const height = Math.min(attack.rows * 0.03, 0.45) * GRAPH_HEIGHT;
    use(attack.is_own ? "good" : "accent");
    context.fillRect(x(attack.at) - 1, attack.is_own ? y(0) - height : top, 3, height);
  }
  use("warn");
  for (let dash = 0; typeof moment === "number" && dash < GRAPH_HEIGHT; dash += 10)
    context.fillRect(x(moment) - 1, top + dash, 2, 6);
  use("ink");
  context.lineWidth = 2;
  context.stroke(path);
  context.fillText(names[0], MARGIN + 6, y(0) - 8, INNER / 2);
  context.fillText(names[1], MARGIN + 6, top + 20, INNER / 2);
}

/** @type {(pen: Pen, picture: Picture, top: number) => void} */
function drawTable({ context, use }, { names, groups, rows }, top) {
  const column = (INNER - TITLES_WIDTH) / (groups.length * names.length);
  const headings = [
    ["", ...groups.flatMap((group) => [...names.slice(1).fill(""), group])],
    ["", ...groups.flatMap(() => names)],
  ];
  for (const [index, [title, ...values]] of [...headings, ...rows].entries()) {
    const y = top + (index + 1) * ROW_HEIGHT;
    use("line");
    if (index > 0) context.fillRect(MARGIN, y + 8, INNER, 1);
    use("soft");
    context.textAlign = "left";
    context.fillText(title, MARGIN, y, TITLES_WIDTH);
    if (index > 0) use("ink");
    context.textAlign = "right";
    for (const [place, value] of values.entries())
      context.fillText(value, MARGIN + TITLES_WIDTH + (place + 1) * column, y, column - 8);
  }
}

/** @param {string} json A `Picture`. */
export async function saveReportPicture(json) {
  /** @type {Picture} */
  const picture = JSON.parse(json);
  const style = getComputedStyle(document.documentElement);
  const tableTop = 150 + (picture.graph ? GRAPH_HEIGHT + 10 : 0);
  const height = tableTop + (picture.rows.length + 4) * ROW_HEIGHT;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH * SCALE, height: height * SCALE });
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @type {Pen["use"]} */
  const use = (color) => {
    context.fillStyle = context.strokeStyle = style.getPropertyValue(`--${color}`);
  };
  const serif = style.getPropertyValue("--serif");
  context.scale(SCALE, SCALE);
  use("paper");
  context.fillRect(0, 0, WIDTH, height);
  /** @type {[string, string, string, number][]} */
  const lines = [
    [picture.title, "ink", `600 32px ${serif}`, 62],
    [picture.heading, "accent", `600 20px ${serif}`, 102],
    ["Fangkuai 方块", "soft", `600 16px ${serif}`, height - 18],
    [picture.sentence, "ink", "15px system-ui, sans-serif", 130],
  ];
  for (const [text, color, font, y] of lines) {
    use(color);
    context.font = font;
    context.fillText(text, MARGIN, y, INNER);
  }
  if (picture.graph) drawGraph({ context, use }, picture.graph, picture.names, 150);
  drawTable({ context, use }, picture, tableTop);
  saveFile(await toPng(canvas, "fangkuai-report.png"));
}
