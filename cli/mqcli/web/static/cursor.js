// Which event the page is at, and keeping the address in step with it.

const cursor = (() => {
  const ADDRESS_DELAY = 120; // Browsers refuse an address that changes as fast as a key repeats.
  const PLAY_DELAY = 650;
  let frame;
  let addressTimer;
  let playTimer = null;

  function show(seq) {
    frame = frameAt(clamp(seq, 0, LAST));
    for (const part of [showCaption, showDungeon, showSheets, showFight, showTimeline]) part(frame);
    // These two measure the page, so they come last and it is laid out once.
    story.show(frame);
    revealSheet(frame.game.active);
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => history.replaceState(null, "", `#${frame.seq}`), ADDRESS_DELAY);
  }

  function setPlaying(playing) {
    clearInterval(playTimer);
    playTimer = playing ? setInterval(playOn, PLAY_DELAY) : null;
    fill(byId("autoplay"), icon(playing ? "pause" : "play")).setAttribute("aria-pressed", playing);
  }

  function playOn() {
    show(frame.seq + 1);
    if (frame.seq === LAST) setPlaying(false);
  }

  function go(seq) {
    if (playTimer !== null) setPlaying(false);
    show(seq);
  }

  /** Goes to an event's number as a person typed it. Anything else leaves the page where it is. */
  function goTo(typed) {
    const digits = typed.normalize("NFKC").replace(/[#,\s]/g, "");
    go(/^\d+$/.test(digits) ? Number(digits) : (frame?.seq ?? 0));
  }

  // Not `location`, which a step just before may have overwritten by now.
  addEventListener("hashchange", ({ newURL }) => goTo(new URL(newURL).hash));
  goTo(location.hash);

  return {
    go,
    goTo,
    get frame() {
      return frame;
    },
    next: (seqs, otherwise = frame.seq) => go(seqs[lastUpTo(seqs, frame.seq) + 1] ?? otherwise),
    previous: (seqs, otherwise = frame.seq) => go(seqs[lastUpTo(seqs, frame.seq - 1)] ?? otherwise),
    togglePlay() {
      if (playTimer === null && frame.seq === LAST) show(0);
      setPlaying(playTimer === null);
    },
  };
})();
