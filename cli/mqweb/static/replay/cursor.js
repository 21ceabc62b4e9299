// Which event the page is at, and keeping the address and the number box in step with it.

import { byId, clamp, fill, icon } from "../components/dom.js";
import { frameAt, LAST, lastUpTo } from "./recording.js";
import { showFrame } from "./stage.js";

const ADDRESS_DELAY = 120; // Browsers refuse an address that changes as fast as a key repeats.
const PLAY_DELAY = 650;

export const numberBox = /** @type {HTMLInputElement} */ (byId("seq"));
let frame = frameAt(0);
let addressTimer = 0;
/** @type {number | undefined} */
let playTimer;

/** @type {(seq: number, how?: {still?: boolean}) => void} */
function show(seq, how) {
  frame = frameAt(clamp(seq, 0, LAST));
  numberBox.value = String(frame.seq);
  showFrame(frame, how);
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(history.state, "", `#${frame.seq}`), ADDRESS_DELAY);
}

/** @param {boolean} playing */
function setPlaying(playing) {
  if (playing === (playTimer !== undefined)) return;
  clearInterval(playTimer);
  playTimer = playing ? setInterval(playOn, PLAY_DELAY) : undefined;
  fill(byId("autoplay"), icon(playing ? "pause" : "play")).setAttribute("aria-pressed", String(playing));
}

function playOn() {
  show(frame.seq + 1);
  if (frame.seq === LAST) setPlaying(false);
}

/** @type {typeof show} */
function go(seq, how) {
  setPlaying(false);
  show(seq, how);
}

export const cursor = {
  go,
  get frame() {
    return frame;
  },
  /**
   * Goes to an event's number as a person typed it. Anything else leaves the page where it is.
   * @param {string} typed
   */
  goTo(typed) {
    const digits = typed.normalize("NFKC").replace(/[#,\s]/g, "");
    go(/^\d+$/.test(digits) ? Number(digits) : frame.seq);
  },
  /** @type {(seqs: number[], otherwise?: number) => void} */
  next: (seqs, otherwise = frame.seq) => go(seqs[lastUpTo(seqs, frame.seq) + 1] ?? otherwise),
  /** @type {(seqs: number[], otherwise?: number) => void} */
  previous: (seqs, otherwise = frame.seq) => go(seqs[lastUpTo(seqs, frame.seq - 1)] ?? otherwise),
  pause: () => setPlaying(false),
  togglePlay() {
    if (playTimer === undefined && frame.seq === LAST) show(0);
    setPlaying(playTimer === undefined);
  },
};
