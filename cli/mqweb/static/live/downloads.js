// The log and the replay page of a game that is over.

import { html } from "../components/dom.js";
import { say } from "../components/glossary.js";
import { attempt } from "./acting.js";
import { request } from "./api.js";
import { button } from "./drawer.js";

const KEPT_MS = 60_000;

/** A plain link could not carry the token. @param {string} path @param {string} name */
async function download(path, name) {
  const response = await attempt(request(path));
  if (!response) return;
  const href = URL.createObjectURL(await response.blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

export const downloadButtons = () => [
  button(() => download("page/log", "game.jsonl"), { "data-do": "log" }, say("live.download-log")),
  button(
    () => download("page/replay", "game.html"),
    { class: "button primary", "data-do": "replay" },
    say("live.download-replay"),
  ),
];
