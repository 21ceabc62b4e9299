// "Dispute this": one action of the game under each ruleset.

/** @import { Api, Markup } from "./ruling.js" */
import { html } from "../components/dom.js";
import { drawn, showWhenReady } from "./ruling.js";

/** @type {(parent: HTMLElement, api: Api, seq: number) => Promise<void>} */
export const openDispute = (parent, api, seq) =>
  showWhenReady(parent.appendChild(html("div", { class: "dispute" })), async () => {
    const { ruling } = /** @type {{ruling: Markup}} */ (await api.post("page/dispute/action", { seq }));
    return drawn(ruling);
  });
