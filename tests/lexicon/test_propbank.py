import pytest

from core.errors import InputError
from core.lexicon import english
from core.lexicon.derive import counted, write_table
from core.lexicon.index import RolesetIndex
from core.lexicon.propbank import read_propbank
from core.lexicon.roleset import Alias, Argument, Example, Role, Roleset
from tests.lexicon.frames import BREW, DAMAGED, archive

BREW_UP = Roleset(
    "brew-up-07",
    "make a hot drink",
    (Alias("brew-up", "v"), Alias("brew", "n")),
    (
        Role(":ARG0", "tea maker", "PAG", ("agent",), (("Cooking_creation", "cook"),)),
        Role(":ARG1", "tea & such", "PPT"),
    ),
    ("Cooking_creation",),
    (Example(("Ada", "brewed", "green", "tea", "up"), (1, 4), (Argument("ARG1", 2, 4),)),),
)


@pytest.mark.parametrize("text", [BREW, *DAMAGED])
def test_a_folder_and_an_archive_give_the_same_rolesets_even_when_damaged(tmp_path, text):
    (tmp_path / "brew.xml").write_text(text)
    (tmp_path / "frames.zip").write_bytes(archive(text))
    rolesets = read_propbank(tmp_path)
    assert rolesets == read_propbank(tmp_path / "frames.zip")
    assert [rolesets[0], rolesets[1].id] == [BREW_UP, "buy-01"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"text", "not a usable zip"), (archive("<a/>"), "no PropBank"), (None, "read")],
)
def test_what_is_not_propbank_is_refused_with_the_cause(tmp_path, data, cause):
    if data:
        (tmp_path / "a.zip").write_bytes(data)
    with pytest.raises(InputError, match=cause):
        read_propbank(tmp_path / "a.zip")


def test_the_index_keeps_everything():
    index = RolesetIndex.of([BREW_UP, Roleset("書-01", "a\tb\nc")])
    assert index.roleset("brew-up-07") == BREW_UP
    assert index.roleset("書-01").definition == "a\tb\nc"
    assert index.roleset("brew-up-0") is None
    assert list(index.lemmas("br")) == [("brew", ["brew-up-07"]), ("brew-up", ["brew-up-07"])]


def test_the_derived_table_has_facts_and_counts_but_no_prose(tmp_path):
    sentences = [("a", "brew-up-08"), ("b", "brew-up-08"), ("b", "brew-up-08"), ("c", "typo-01")]
    text = "".join(f"{'#' * 80}\nWords: {words}\n(x / {id})\n" for words, id in sentences)
    (tmp_path / "a.umr").write_text(text)
    write_table(counted([BREW_UP], tmp_path), tmp_path)
    rows = [line.split("\t") for line in (tmp_path / english.ROLESETS).read_text().splitlines()]
    first, second = map(english.decode, rows)
    roles = tuple(role._replace(description="") for role in BREW_UP.roles)
    assert first == BREW_UP._replace(definition="", examples=(), roles=roles)
    assert (second.id, second.prose) == ("brew-up-08", 2)
    assert "brew-up\tbrew-up-08 brew-up-07\n" in (tmp_path / english.ALIASES).read_text()
