// The build puts this in the head of dist/'s page, so that the module and its words are asked for along with the shim.
import { isBuilt, urlOf } from "./files.js";
import { isBoardView, isFirstVisit } from "./first-visit.js";
import { sourceOf } from "./modules.js";

/** @param {Partial<HTMLLinkElement>} link */
const add = (link) => document.head.append(Object.assign(document.createElement("link"), link));
const preload = (/** @type {string} */ href) => add({ rel: "preload", as: "fetch", crossOrigin: "", href });

if (!isBoardView()) {
  const isFirst = isFirstVisit();
  const { script, wasm } = sourceOf(isFirst ? "starter" : "app");
  add({ rel: "modulepreload", href: script });
  preload(wasm);
  if (!isFirst) preload(sourceOf("services").script);

  // This is only a guess at the language that the module will choose, so it is made only on a first visit, when no
  // setting can overrule it.
  const tag = new URLSearchParams(location.search).get("lang") ?? navigator.language;
  const code = /^zh-(hant|tw|hk|mo)/i.test(tag) ? "zh-Hant" : tag.split("-")[0];
  const words = `starter/${code}.json`;
  if (isFirst && isBuilt(words)) preload(urlOf(words));
}
