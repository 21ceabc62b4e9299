// Buttons and keys. Both name the same commands.

const commands = {
  first: () => cursor.go(0),
  last: () => cursor.go(LAST),
  previousEvent: () => cursor.go(cursor.frame.seq - 1),
  nextEvent: () => cursor.go(cursor.frame.seq + 1),
  previousAction: () => cursor.previous(stops.action, 0),
  nextAction: () => cursor.next(stops.action, LAST),
  previousTurn: () => cursor.previous(stops.turn, 0),
  nextTurn: () => cursor.next(stops.turn, LAST),
  previousFight: () => cursor.previous(stops.fight),
  nextFight: () => cursor.next(stops.fight),
  previousDeath: () => cursor.previous(stops.death),
  nextDeath: () => cursor.next(stops.death),
  play: () => cursor.togglePlay(),
  rule: () => story.toggle(),
  zoomIn: () => camera.zoomBy(1.4),
  zoomOut: () => camera.zoomBy(1 / 1.4),
  zoomFit: () => camera.toggleWhole(),
  help: () => byId("help").showModal(),
  close: () => document.querySelector("dialog[open]").close(),
  theme() {
    const root = document.documentElement;
    const dark = root.dataset.theme
      ? root.dataset.theme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    root.dataset.theme = dark ? "light" : "dark";
  },
};

/** Each key's command, and its command with Shift if that is another. */
const KEYS = new Map([
  ["arrowleft", ["previousEvent", "previousAction"]],
  ["arrowright", ["nextEvent", "nextAction"]],
  ["pageup", ["previousTurn"]],
  ["pagedown", ["nextTurn"]],
  ["[", ["previousTurn"]],
  ["]", ["nextTurn"]],
  ["home", ["first"]],
  ["end", ["last"]],
  ["f", ["nextFight", "previousFight"]],
  ["d", ["nextDeath", "previousDeath"]],
  [" ", ["play"]],
  ["r", ["rule"]],
  ["+", ["zoomIn"]],
  ["=", ["zoomIn"]],
  ["-", ["zoomOut"]],
  ["0", ["zoomFit"]],
  ["?", ["help"]],
]);

for (const button of document.querySelectorAll("[data-icon]")) {
  button.prepend(icon(button.dataset.icon));
  button.title = button.getAttribute("aria-label");
}

addEventListener("click", ({ target }) => {
  const { do: command, card, line } = target.closest("[data-do], [data-card], [data-line]")?.dataset ?? {};
  if (command) commands[command]();
  else if (card) openCard(card, cursor.frame);
  else if (line && Number(line) === cursor.frame.seq) story.toggle();
  else if (line) {
    cursor.go(Number(line));
    story.toggle(true);
  }
});

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (target === byId("seq") || document.querySelector("dialog[open]")) return;
  if (key === " " && target.matches("button")) return;
  const [plain, shifted = plain] = KEYS.get(key.toLowerCase()) ?? [];
  if ((key === "Enter" || key === " ") && target.matches(".room"))
    openCard(target.dataset.card, cursor.frame);
  else if (plain) commands[event.shiftKey ? shifted : plain]();
  else return;
  event.preventDefault();
});

byId("scrubber").addEventListener("input", ({ target }) => cursor.go(target.valueAsNumber));
byId("seq").addEventListener("change", ({ target }) => cursor.goTo(target.value));
byId("seq").addEventListener("focus", ({ target }) => target.select());
