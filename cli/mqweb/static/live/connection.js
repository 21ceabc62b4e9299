// Keeps the stream of updates open. EventSource cannot send a header, so the stream is read by hand.

/** @import { Update } from "./shapes.js" */
import { Denial, request } from "./api.js";

/** The server ends each stream sooner than this, so one that lasts has been cut off. */
const LONGEST_MS = 32_000;
const RETRY_MS = 1000;

/** @typedef {"online" | "offline" | "bad-link"} Contact */

/** @param {Response} response */
async function* updatesIn({ body }) {
  const reader = /** @type {NonNullable<typeof body>} */ (body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let text = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const messages = (text + piece.value).split("\n\n");
    text = messages.pop() ?? "";
    for (const message of messages) {
      yield/** @type {Update} */ (JSON.parse(message.slice(message.indexOf("data:") + 5)));
    }
  }
}

/**
 * @param {(update: Update) => Promise<void>} receive
 * @param {(contact: Contact) => void} report
 */
export async function stayConnected(receive, report) {
  let cut = new AbortController();
  let woken = false;
  /** @type {number | undefined} */
  let seq;

  // After a sleep or a change of network, the old stream may be dead without knowing it.
  const wake = () => {
    woken = !document.hidden;
    if (woken) cut.abort();
  };
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("offline", () => cut.abort());

  for (;;) {
    [cut, woken] = [new AbortController(), false];
    const watchdog = setTimeout(() => cut.abort(), LONGEST_MS);
    try {
      const headers = seq === undefined ? undefined : { "Last-Event-ID": String(seq) };
      for await (const update of updatesIn(await request("page/updates", { headers, signal: cut.signal }))) {
        await receive(update);
        seq = update.table.seq;
        report("online");
      }
    } catch (error) {
      const status = error instanceof Denial ? error.status : 0;
      if (status === 401) return report("bad-link");
      // The log is shorter than the page remembers, as when a copy has been put back.
      if (status === 400) return location.reload();
      cut.abort();
      if (woken) continue;
      report("offline");
      await new Promise((resume) => setTimeout(resume, RETRY_MS));
    } finally {
      clearTimeout(watchdog);
    }
  }
}
