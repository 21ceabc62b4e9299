// The story. Only the lines near where it is scrolled are in the document, so a long game costs no more.

const story = (() => {
  const BATCH = 12;
  const MOST = 10 * BATCH;
  const NEAR_PIXELS = 80;
  const LINE_PIXELS = 24;
  const [pane, list] = [byId("story"), byId("lines")];
  let [first, end] = [0, 0];
  let paneful = 2 * BATCH;
  let frame;
  let open = false;

  const itemAt = (seq) => (seq >= first && seq < end ? list.children[seq - first] : undefined);

  function drawLine(seq) {
    const line = lineAt(seq);
    const turn = turnAt(seq);
    const button = html(
      "button",
      { class: `line ${line.head ? "head" : ""}`, "data-line": seq, tabindex: -1, "aria-expanded": "false" },
      html("span", { class: "seq" }, seq),
      line.actor ? badge(line.actor) : line.icon && icon(line.icon, line.icon),
      !line.head && html("code", {}, line.rule),
      html("span", { class: "text" }, line.text),
    );
    return html("li", {}, turn.seq === seq && html("h2", { class: turn.seat }, turn.title), button);
  }

  const drawLines = (from, to) => Array.from({ length: to - from }, (_, index) => drawLine(from + index));

  function ruleOf(line) {
    const rule = rules.get(line.rule);
    if (!rule) return html("p", {}, say("page.no-rule"));
    const value = frame.rules.options[rule.id];
    const parts = value
      ? [...rule.parts, [say("page.in-this-game"), `\`${rule.id} = ${value}\``]]
      : rule.parts;
    return [
      html("h3", {}, rule.title, " ", html("code", {}, rule.id)),
      parts.map(([label, text]) => html("p", {}, html("b", {}, label), " ", withCode(text))),
    ];
  }

  function details(seq) {
    const line = lineAt(seq);
    const cause = seq - line.causeBack;
    return html(
      "div",
      { class: "details" },
      line.working.length > 0 &&
        html(
          "ul",
          { class: "working" },
          line.working.map((step) => html("li", {}, step)),
        ),
      open &&
        html(
          "div",
          { class: "rule" },
          ruleOf(line),
          line.things.length > 0 && html("p", { class: "chips" }, line.things.map(chip)),
          line.causeBack && html("a", { href: `#${cause}` }, say("page.cause", { seq: cause })),
        ),
    );
  }

  function mark(seq, current) {
    const item = itemAt(seq);
    if (!item) return;
    const button = item.querySelector(".line");
    item.classList.toggle("current", current);
    button.tabIndex = current ? 0 : -1;
    button.setAttribute("aria-expanded", current && open);
    item.querySelector(".details")?.remove();
    if (current) item.append(details(seq));
  }

  /** Adds a batch at one end and trims the other, without moving what is in sight. */
  function extend(upwards) {
    const anchor = upwards ? list.firstElementChild : list.lastElementChild;
    const offset = anchor.offsetTop - pane.scrollTop;
    if (upwards) {
      const from = Math.max(0, first - BATCH);
      list.prepend(...drawLines(from, first));
      for (first = from; end - first > MOST; end--) list.lastElementChild.remove();
    } else {
      const to = Math.min(LAST + 1, end + BATCH);
      list.append(...drawLines(end, to));
      for (end = to; end - first > MOST; first++) list.firstElementChild.remove();
    }
    if (!list.querySelector(".current")) mark(frame.seq, true);
    pane.scrollTop = anchor.offsetTop - offset;
  }

  function fillEnds() {
    if (first > 0 && pane.scrollTop < NEAR_PIXELS) extend(true);
    if (end <= LAST && pane.scrollHeight - pane.scrollTop - pane.clientHeight < NEAR_PIXELS) extend(false);
  }

  /** Scrolls as little as will show the current line with some of what follows, or afresh after a jump. */
  function reveal(jumped) {
    const { offsetTop: top, offsetHeight: height } = itemAt(frame.seq);
    const spare = Math.max(0, pane.clientHeight - height);
    const [lowest, highest] = [top - spare * 0.75, top - spare * 0.1];
    pane.scrollTop = jumped ? top - spare * 0.6 : clamp(pane.scrollTop, lowest, highest);
    fillEnds();
  }

  function show(next) {
    const focused = list.contains(document.activeElement);
    const jumped = !itemAt(next.seq);
    if (frame) mark(frame.seq, false);
    frame = next;
    if (jumped) {
      first = clamp(frame.seq - Math.round(paneful * 0.6), 0, Math.max(0, LAST + 1 - paneful));
      end = Math.min(LAST + 1, first + paneful);
      fill(list, drawLines(first, end));
    }
    mark(frame.seq, true);
    reveal(jumped);
    if (focused) itemAt(frame.seq).querySelector(".line").focus({ preventScroll: true });
  }

  pane.addEventListener("scroll", fillEnds);
  list.style.setProperty("--digits", String(LAST).length);
  // The pane grows and shrinks as fights come and go.
  new ResizeObserver(([{ contentRect }]) => {
    paneful = Math.ceil((contentRect.height + 2 * NEAR_PIXELS) / LINE_PIXELS);
    if (itemAt(frame.seq)) reveal(false);
  }).observe(pane);

  return {
    show,
    /** Opens or closes the current line's rule. Left open, it follows the steps. */
    toggle(wanted = !open) {
      open = wanted;
      show(frame);
    },
  };
})();
