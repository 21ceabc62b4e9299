import msgspec
import pytest
from msgspec.structs import replace

from mqcore.model import limits
from mqcore.model.cards import Item, MonsterCard
from mqcore.model.pack import LinkWeights
from mqcore.storage.packs.load import load_pack
from mqcore.storage.packs.merge import merge

CORE = load_pack()


def test_a_pack_that_extends_nothing_has_only_its_own_cards_and_the_links_of_core(load):
    pack = load("[monsters.troll]\nlevel = 5")
    assert pack.decks == {"ability": (), "treasure": (), "monster": ("troll",), "room": ()}
    assert pack.links == CORE.links


def test_a_table_replaces_the_whole_of_whatever_has_its_id(load):
    pack = load('extends = "core"\n[monsters.dentist]\nlevel = 2\n[items.quack]\n[links]\nwall = 1')
    assert pack.monster["dentist"] == MonsterCard(id="dentist", level=2)
    assert pack.definition["quack"] == Item(id="quack")
    assert "quack" not in pack.ability
    assert pack.links == LinkWeights(wall=1)
    assert pack.rooms == CORE.rooms


def test_like_starts_from_the_base_and_keeps_the_name_only_with_the_id(load):
    pack = load(
        'extends = "core"\n[monsters.dentist]\nlike = "dentist"\nlevel = 2\n[rooms.b]\nlike = "Pawnshop"'
    )
    assert pack.monster["dentist"] == replace(CORE.monster["dentist"], level=2)
    assert pack.room["b"] == replace(CORE.room["pawnshop"], id="b", name=None)


def test_extends_follows_a_path_from_the_folder_of_the_file(load, tmp_path):
    (tmp_path / "我的 packs").mkdir()
    (tmp_path / "我的 packs/a.toml").write_text('extends = "b.toml"\n[items.a]')
    (tmp_path / "我的 packs/b.toml").write_text("[items.b]")
    assert load('extends = "我的 packs/a.toml"').decks["treasure"] == ("a", "b")


def test_a_fault_in_an_extended_pack_is_placed_in_that_file(fault, tmp_path):
    (tmp_path / "other.toml").write_text('\n\nextends = "pack.toml"')
    error = fault('extends = "other.toml"')
    assert (error.reason, error.file, error.line) == ("pack.cycle", "other.toml", 3)


def test_a_chain_of_packs_has_a_limit(fault, tmp_path):
    for index in range(limits.NESTING + 1):
        (tmp_path / f"{index}.toml").write_text(f'extends = "{index + 1}.toml"')
    assert fault('extends = "0.toml"').reason == "pack.long-chain"


def test_the_order_of_tables_and_keys_does_not_reach_the_log(load):
    lines = ["items.b.value = 1", "items.a.copies = 2", "items.a.value = 3", "rooms.r.deals.y = {}"]
    lines.append("rooms.r.deals.x = {}")
    assert msgspec.json.encode(load("\n".join(lines))) == msgspec.json.encode(load("\n".join(lines[::-1])))


def test_case_width_and_thousands_do_not_matter(load):
    typed = load('Extends = "CORE"\n[Items."ＡＸＥ"]\nSLOT = "Ｈand"\nvalue = "1,000"\nonly = "Quack"')
    assert typed.item["axe"] == Item(id="axe", slot="hand", value=1000, only="quack")


def test_the_entrance_can_be_described_and_is_not_in_the_deck(load):
    pack = load('[rooms.entrance]\narrows = { red = "east" }')
    assert pack.room["entrance"].arrows.red == "east"
    assert pack.decks["room"] == ()


def test_a_merge_leaves_the_callers_own_keys_alone():
    tables = {"title": "x", "monsters": {"troll": {"level": 5, "at": "crypt"}}}
    assert merge(CORE, tables, {"monsters": ["at"]}).monster["troll"] == MonsterCard(id="troll", level=5)


@pytest.mark.parametrize(
    ("line", "reason", "key", "suggestion"),
    [
        ("monster.a.level = 1", "unknown-key", "monster", "monsters"),
        ("monsters.a.levl = 1", "unknown-key", "monsters.a.levl", "level"),
        ("monsters.a = { level = 1, value = 2 }", "unknown-key", "monsters.a.value", None),
        ("items.a.id = 'b'", "unknown-key", "items.a.id", None),
        ("items.a.extra_hands = 1", "unknown-key", "items.a.extra_hands", "extra-hands"),
        ("rooms.a.deals.b.prize = 1", "unknown-key", "rooms.a.deals.b.prize", "price"),
        ("name.french = 'a'", "not-language", "name.french", None),
        ("items.a.slot = 'haed'", "unknown-value", "items.a.slot", "head"),
        ("items.a.effects = [{ do = 'hrut' }]", "unknown-value", "items.a.effects[0].do", "hurt"),
        ("items.a.effects = [{ n = 1 }]", "missing-do", "items.a.effects[0]", None),
        ("monsters.a = {}", "missing-key", "monsters.a", None),
        ("items.a = { value = 1, VALUE = 2 }", "repeated-key", "items.a.VALUE", None),
        ("items = { a = {}, A = {} }", "repeated-key", "items.A", None),
        ("items.a.value = 1.5", "not-number", "items.a.value", None),
        ("items.a.value = true", "not-number", "items.a.value", None),
        ("items.a.value = 'lots'", "not-number", "items.a.value", None),
        ("items.a.once = 0", "not-flag", "items.a.once", None),
        ("items.a.name = 1", "not-text", "items.a.name", None),
        ("items.a.effects = { do = 'kill' }", "not-many", "items.a.effects", "effects = [{ ... }]"),
        ("items.a = 1", "not-table", "items.a", None),
        ("monsters.a.level = 0", "out-of-range", "monsters.a.level", None),
        ("items.a.copies = 101", "out-of-range", "items.a.copies", None),
        ("items.big_axe = {}", "bad-id", "items.big_axe", None),
        ("items.12 = {}", "bad-id", "items.12", None),
        ("items.Red = {}", "reserved-id", "items.Red", None),
        ("items.entrance = {}", "reserved-id", "items.entrance", None),
        ("items.a = {}\nrooms.A = {}", "shared-id", "items.a", None),
        ("items.a.like = 'sliper'", "no-likeness", "items.a.like", "slipper"),
        ("monsters.a.like = 'boss'", "no-likeness", "monsters.a.like", None),
        ("items.a.only = 'quak'", "no-identity", "items.a.only", "quack"),
        ("rooms.a.conditional = [{ race = 'quack' }]", "no-race", "rooms.a.conditional[0].race",
         'class = "quack"'),
        ("rooms.a.conditional = [{ class = 'quak' }]", "no-class", "rooms.a.conditional[0].class", "quack"),
        ("rooms.a.conditional = [{ min-level = 5, max-level = 4 }]",
         "no-level", "rooms.a.conditional[0].min-level", None),
        ("items.a.bonus = 1", "needs-slot", "items.a.bonus", None),
        ("items.a = { slot = 'head', effects = [{ do = 'kill' }] }", "has-slot", "items.a.effects", None),
        ("abilities.a = { kind='race', power=[{ do='kill' }] }", "not-a-class", "abilities.a.power", None),
        ("links.wall = 0", "no-links", "links", None),
        ("players.red = {}", "is-scenario", "players", None),
    ],
)  # fmt: skip
def test_a_mistake_names_its_line_key_and_cause(fault, line, reason, key, suggestion):
    error = fault(f'extends = "core"\n{line}')
    assert (error.reason, error.line, error.key, error.suggestion) == (f"pack.{reason}", 2, key, suggestion)


def test_a_misspelt_core_is_suggested(fault):
    error = fault('extends = "coer"')
    assert (error.reason, error.line, error.suggestion) == ("pack.not-found", 1, "core")


def test_copies_count_towards_the_limit_on_cards(load, fault):
    full = "".join(f"items.i{index}.copies = 100\n" for index in range(limits.CARDS // 100))
    assert len(load(full).decks["treasure"]) == limits.CARDS
    assert fault(f"{full}rooms.a = {{}}").reason == "pack.too-many-cards"


def test_like_cannot_make_a_pack_too_large_for_a_log(fault, tmp_path):
    (tmp_path / "base.toml").write_text(f"items.a.text = '{'x' * 2**20}'")
    likes = "".join(f"items.i{index}.like = 'a'\n" for index in range(1000))
    assert fault(f"extends = 'base.toml'\n{likes}").reason == "pack.too-large"
