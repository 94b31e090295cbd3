import { loseMatch, seePlay, setRule, unfold } from "./club.mjs";
import { drop, LOST_MATCH } from "./matches.mjs";
import { BLUNDER, playToTheEnd } from "./player.mjs";
import { until } from "./wait.mjs";

/** Goes from the menu through every screen, and yields the name of each while it is in view. */
export async function* tour(tab) {
  yield "menu";
  await tab.pickMode("versus");
  yield "modes";
  await tab.choose("back");
  await tab.choose("open", "people");
  yield "people, with no server";
  await tab.choose("back");
  await tab.choose("open", "daily");
  yield "daily";
  await tab.choose("back");
  await tab.choose("open", "learn");
  yield "learn";
  await tab.choose("go-on");
  yield "lesson";
  await tab.start(BLUNDER.config);
  await tab.press(BLUNDER.played);
  yield "game";
  await tab.choose("pause");
  yield "pause";
  await tab.choose("finish");
  yield "result";
  await tab.choose("watch");
  yield "viewer";
  await tab.choose("race");
  yield "race";
  await tab.choose("pause");
  await tab.choose("back");
  await tab.choose("review");
  await tab.find("[data-do=retry]");
  yield "review";
  await tab.choose("retry");
  yield "puzzle";
  for (const mode of ["practice", "versus"]) {
    await tab.start({ mode });
    yield mode;
  }
  await drop(tab, LOST_MATCH);
  await tab.find("#report [data-do=play-again]");
  yield "report";
  await tab.choose("play-again");
  yield "moment";
  await tab.choose("back");
  await tab.choose("watch");
  yield "match";
  await tab.choose("claim", "0");
  await tab.choose("back");
  await tab.choose("back");
  yield "analysis";
  await tab.goToMenu();
  await tab.choose("open", "studies");
  await tab.choose("example");
  yield "study";
  await tab.choose("finder-sheet");
  await tab.select("[name=question]", "doubles");
  await tab.choose("search");
  await tab.sees(".finder .status", /%/);
  yield "finder";
  await tab.choose("share-sheet");
  yield "share";
  await tab.choose("study-sheet");
  await tab.choose("keep");
  await tab.choose("pause");
  await tab.choose("back");
  await tab.find("#studies .games li");
  yield "studies";
  await tab.goToMenu();
  await tab.choose("open", "insights");
  await tab.sees("#insights .status", /2\D+2/);
  yield "insights";
  await tab.goToMenu();
  await tab.choose("open", "themes");
  yield "themes";
  await tab.choose("run");
  await tab.sees("#trainer .task", /\d/);
  yield "timed run";
  await tab.goToMenu();
  await tab.choose("open", "openers");
  yield "openers";
  await tab.choose("train", "TKI");
  yield "opener";
  await tab.start({ mode: "marathon", goal: 10, seed: 3 });
  await playToTheEnd(tab);
  yield "result with a medal";
  for (const page of ["goals", "finesse", "perfect", "records", "shapes", "settings"]) {
    await tab.goToMenu();
    await tab.choose("open", page);
    yield page;
  }
  await tab.fill("[data-timing=das] [type=number]", "-1");
  await tab.find(".notice");
  yield "notice";
}

/** Likewise, through the screens that need a server. */
export async function* tourOnline(tab) {
  await tab.choose("open", "people");
  await tab.fill("#people [name=name]", "W".repeat(40));
  await tab.choose("seek");
  await tab.choose("ask-to-forget");
  yield "people";
  await tab.choose("make-room");
  await setRule(tab, "wins", "1");
  await tab.select("[name=bot]", "1");
  yield "empty room";
  for (const seats of [2, 8]) {
    for (let taken = (await tab.texts(".members li")).length; taken < seats; taken++) {
      await tab.choose("add-bot");
      await tab.find(`.members li:nth-child(${taken + 1})`);
    }
    await tab.choose("ready");
    await seePlay(tab);
    await tab.choose("back");
    yield `round of ${seats}`;
    await loseMatch(tab);
    await tab.find(".ending h2");
    yield `result of ${seats}`;
  }
  await tab.choose("preset", "1");
  await tab.find(".members .team");
  yield "room of teams";
  await tab.goToMenu();
  await tab.choose("open", "people");
  await tab.choose("open", "organise");
  await unfold(tab, "#organise summary");
  yield "organise";
  await tab.fill("[name=club-title]", "W".repeat(40));
  await tab.choose("join");
  await until(async () => !(await tab.shows("[data-do=join]")));
  for (const summary of ["#club details summary", "#club details + details summary"]) await unfold(tab, summary);
  yield "club";
  await tab.choose("new-event");
  await tab.fill("[name=event-title]", "W".repeat(40));
  await tab.choose("enter");
  await tab.find("#event .places li");
  await unfold(tab, "#event summary");
  yield "event";
}
