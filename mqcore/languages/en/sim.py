"""Simulations and their reports."""

SIM = {
    "title": "Simulation",
    "written": "Wrote {file}. Open it in a browser.",
    "playing": "Playing",
    "summary": "1 game of {players} players. Seed: {seed}|{n} games of {players} players. Seed: {seed}",
    "summary-of-rules": "1 game of {players} players under each ruleset. Seed: {seed}"
    "|{n} games of {players} players under each ruleset. Seed: {seed}",
    "bots": "Bots: {bots}",
    "summary-of-packs": "1 game of {players} players with each pack. Seed: {seed}"
    "|{n} games of {players} players with each pack. Seed: {seed}",
    "summary-of-sweep": "1 game of {players} players with each value. Seed: {seed}"
    "|{n} games of {players} players with each value. Seed: {seed}",
    "from": "Played on from event {seq} of {log}. Counts cover the whole game.",
    "packs": "Pack: {packs}|Packs: {packs}",
    "pack-and-file": "{name} ({file})",
    "logs-pack": "the log's own",
    "ruleset": "Ruleset: {name}",
    "ruleset-of": "Ruleset of {name}: {rules}",
    "unchanged": "Every game under {names} had the same counts and winners as under {first}. "
    "The change may never have come into play.",
    "bots-rotated": "Bots: {bots}, moving on by one seat after each game",
    "under": "{name}: {text}",
    "changes-from": "Under each later row is its change from {first}, on the same seeds. "
    "Its bar is the interval of that change, and crosses the dashed line if it is within noise.",
    "swept": "For each value of {option}: the estimate, and then its change from {first}, on the same seeds.",
    "shares": "Each bot's share of a win for each seat that it held",
    "cards": "What drawing each card adds to a share of the win",
    "all-cards": "The only card|All {n} cards, of which the strongest and weakest are above",
    "draws": "1 draw|{n} draws",
    "cards-strong": "Stronger than the rest of the deck, beyond noise (*): {cards}.",
    "cards-weak": "Weaker than the rest of the deck, beyond noise (*): {cards}.",
    "cards-alike": "No card stands out from noise.",
    "cards-missed": "This run could have missed an effect of up to {typical} points in a typical unmarked card, "
    "and {most} in the least certain. It says nothing of a card that was never drawn.",
    "cards-undrawn": "No card was drawn.",
    "cards-method": "A card is compared with the average draw from what was left of its deck, and joint "
    "winners split one win. Only a card marked * is beyond noise: the order of the others may be luck.",
    "order": "Seat order",
    "order-unfair": "Seat order is not fair. {best} wins {most} of the games and {worst} {least}, "
    "joint wins included: a gap of {gap} points ({low} to {high}).",
    "order-fair": "Seat order looks fair: the widest gap between two seats, {gap} points, is within noise. "
    "This run could have missed a gap of up to {missed} points.",
    "order-unknown": "There are too few games to say whether seat order is fair: "
    "the widest gap between two seats is {gap} points ({low} to {high}). "
    "This run could have missed a gap of up to {missed} points.",
    "order-mixed": "The seats have different bots, so their wins do not say whether seat order is fair. "
    "With --rotate they do.",
    "partial": "This result is partial: it covers the first {played:,} of {games:,} games.",
    "interrupted": "Interrupted after {played:,} of {games:,} games, so the output is partial.",
    "estimates": "Estimates, with 95% intervals",
    "differences": "Change from {first} to {second}, on the same seeds",
    "histogram": "Finished games by length in turns",
    "interval": "({low} to {high})",
    "of-length": "Turns a finished game",
    "of-red_wins": "Red wins",
    "of-blue_wins": "Blue wins",
    "of-green_wins": "Green wins",
    "of-yellow_wins": "Yellow wins",
    "of-joint_wins": "Joint wins",
    "of-monster_wins": "The monsters win",
    "of-unfinished": "Unfinished",
    "of-deaths": "Deaths a game",
    "of-fights_won": "Fights won",
    "of-fights_helped": "Fights with help given",
    "of-monsters_on_map": "Monsters on the map",
    "of-lead_changes": "Changes of lead a game",
    "of-wins_from_last": "Wins from last place",
    "of-runner_up_gap": "Runner-up's gap, levels",
    "of-times": "Times a game",
    "of-ever": "Games with any",
    "true-before": "Every game's count includes the one time that `{condition}` came true up to the position."
    "|Every game's count includes the {n} times that `{condition}` came true up to the position.",
    "pack-lacks": "{pack} knows no `{name}`, so its games are counted without one.",
    "race": "The lead is the sole highest level as a turn ends. Wins from last place are those of a munchkin who "
    "was last at half time, out of the games with a winner. The runner-up is the best of those who did not win.",
    "acted": "Times a game that each house rule acted",
    "refill": "Refill (roam.refill)",
    "in-part": "{name} (in part)",
    "not-in-play": "not in play",
    "no-house-rule": "No house rule is in play.",
    "not-counted": "not counted",
    "uncounted": "{name}: what it does through {ways} is not counted.",
    "within-noise": "within noise",
    "higher": "higher",
    "lower": "lower",
    "unknown": "too few games to say",
    "missed": "This run could have missed a change of up to this size, where it shows none. {sizes}.",
    "missed-of": "For `{condition}`, it could have missed up to this. {sizes}.",
    "missed-in": "{measure}: {size}",
    "noise": "A change, gap or effect is within noise if its interval holds 0. These intervals allow for their "
    "number: where nothing differs, at most one report in twenty says that anything does. "
    "Four times the games about halve them.",
    "few-games": "With fewer than {few} games, the intervals are rough.",
    "failed": "1 game ended in an error, and is in no statistic."
    "|{n} games ended in an error, and are in no statistic.",
    "failure": "Game {n:,}, seed {seed}, under {name}:",
    "more-failures": "And {n:,} more. --csv gives each with its seed.",
    "no-games": "--games must be 1 or more, not {n}.",
    "jobs": "--jobs must be from 1 to {most:,}, not {n}.",
    "html-and-more": "--html - needs standard output. Give it a file, or leave out --json and --csv.",
    "no-folder": "There is no folder {folder} to write the page in.",
    "csv-or-json": "--csv and --json are two different outputs. Give only one of them.",
    "csv-and-cards": "The rows of --csv hold no cards. Leave out --csv, or add --html for the report.",
    "one-comparison": "--sweep, --versus-pack and two --rules are three comparisons, and a run makes one. "
    "Give only one of them; runs with the same --seed play the same seeds.",
    "twins": "{first} and {second} would play by the same rules with the same cards, so there is nothing to "
    "compare. See whether --set, the pack's [options] or a house rule overrides what was to differ.",
    "set-unused": "--set {setting} cannot take effect, because --sweep or a + in --rules sets that option "
    "in every game. Leave it out.",
    "two-sweeps": "A run sweeps one option. Give --sweep once, and fix the others with --set.",
    "sweep": "`{text}` is no sweep. Name an option and 2 to {most} values, as in flee.roll=3,4,5.",
    "sweep-thousands": "In `{text}` a comma parts the values. Write 1000 without one.",
    "two-piped": "Standard input holds one pack. Give --pack or --versus-pack a file.",
    "from-real": "This is the record of a real table. Its decks are only counted, "
    "so bots cannot play on from it.",
    "from-unknown": "Some cards in this position are unknown, "
    "and bots cannot play cards that nobody has named.",
    "from-over": "The game is over at event {seq}. Name an earlier position, as in LOG@42.",
    "from-pack": "--from plays on with the cards that the log holds, so it takes no --pack or --versus-pack. "
    "`mq rebase` makes a log with other cards.",
    "from-players": "The log's game has {seats} players, not {players}. Leave out --players.",
    "many-rulesets": "--rules names {n} rulesets. Name one, or two to compare; "
    "runs with the same --seed play the same seeds.",
    "lineup": "`{text}` does not seat the bots. Name one bot for all, one for each of the {seats} seats, "
    "or some by seat, as in red=random.",
    "worker-died": "A worker process died: it was killed or out of memory, or a bot made it exit. "
    "Game {n:,} (seed {seed}) is the first that was lost; --jobs 1 plays them one at a time.",
    "no-dask": '--scheduler needs Dask distributed. In your clone of mq, run: pip install ".[cluster]"',
    "unreachable": "No Dask scheduler answered at {address} within {seconds} seconds. "
    "Start one with `dask scheduler`, and give the address that it prints.",
    "bad-address": "Cannot use `{address}` as a scheduler ({cause}). An address is like tcp://127.0.0.1:8786.",
    "no-workers": "The scheduler at {address} has had no worker for {seconds} seconds. "
    "Start some with `dask worker {address}`.",
    "cluster-failed": "The cluster at {address} failed ({cause}). Check that it is still running, "
    "and that the scheduler and every worker have this version of mq.",
    "other-version": "A worker has mq {theirs}, and would play other games than mq {ours}. "
    "Install one version everywhere.",
    "on-worker": "On a worker of the cluster: {cause}",
}
