// The words at the top: whose turn it is, what has just happened, and what the game waits for.

const showRuleset = whenChanged(({ name, note }) => {
  fill(byId("ruleset"), say("page.ruleset", { name })).title = note;
  fill(byId("ruleset-note"), note);
});

function showCaption({ seq, rules: ruleset }) {
  const [line, head, turn] = [lineAt(seq), headOf(seq), turnAt(seq)];
  showRuleset(ruleset);
  write(byId("turn"), turn.title);
  fill(byId("action"), !line.head && head >= turn.seq && lineAt(head).text);
  fill(byId("sentence"), line.text).title = line.text;
  fill(byId("waiting"), line.waiting !== line.text && line.waiting);
  byId("seq").value = seq;
}

fill(byId("last"), `/ ${LAST}`);
