// A host page's side of the conversation. docs/hosts/embedding.md lists every message.

const frame = /** @type {HTMLIFrameElement} */ (document.querySelector("iframe"));
const output = /** @type {HTMLOutputElement} */ (document.querySelector("output"));
const link = /** @type {HTMLAnchorElement} */ (document.querySelector("a"));

/** @type {(id: string, message: object) => void} */
function sendOnClick(id, message) {
  document.getElementById(id)?.addEventListener("click", () => {
    frame.contentWindow?.postMessage(message, "*");
    if (id !== "pause") frame.focus();
  });
}

sendOnClick("start", { type: "fangkuai:start", config: { mode: "sprint", goal: 20, seed: 7 } });
sendOnClick("pause", { type: "fangkuai:pause" });
sendOnClick("resume", { type: "fangkuai:resume" });

addEventListener("message", ({ source, data }) => {
  if (source !== frame.contentWindow) return;
  if (data.type === "fangkuai:ready" || data.type === "fangkuai:state") {
    document.getElementById("start")?.removeAttribute("disabled");
  } else if (data.type === "fangkuai:score") {
    output.textContent = `${data.lines} lines, ${data.score} points.`;
  } else if (data.type === "fangkuai:end") {
    Object.assign(link, { href: `${frame.src}#r=${data.replay}`, hidden: false });
  } else if (data.type === "fangkuai:error") {
    output.textContent = data.message;
  }
});

// In case the game was ready before this script ran.
frame.contentWindow?.postMessage({ type: "fangkuai:get-state" }, "*");
