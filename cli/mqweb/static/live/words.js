// The words that came with the page. They are all that it knows until its token has been accepted.

import { byId } from "../components/dom.js";
import { learn } from "../components/glossary.js";

/** @type {{words: Record<string, string>, languages: [lang: string, name: string][]}} */
const data = JSON.parse(byId("data").textContent ?? "");
learn(data);

export const { languages } = data;
export const { lang } = document.documentElement;
