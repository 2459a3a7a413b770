import pytest

from core.convert.ud import convert, has_word_lists, word_list_files
from core.convert.ud.wordlists import LISTS, SETTINGS, word_lists
from core.errors import InputError
from core.lexicon.inventory import standard_labels
from core.model import Options
from core.paths import RESOURCES
from tests.convert.ud.trees import sentence

SHIPPED = sorted(path.stem for path in (RESOURCES / "languages").glob("??.txt"))
ATOP = sentence("sang=sing/VERB/0/root/past atop/ADP/3/case walls=wall/NOUN/1/obl")


def write(lang, content):
    path = word_list_files(lang)[-1]
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def role_of_wall(lang="en"):
    graph = convert(ATOP, Options(lang, "generic")).graph
    return graph.parent_edge("s1w").role


def test_a_users_list_extends_the_shipped_one_and_reloads():
    assert role_of_wall() == ":place"
    write("en", "[adpositions]\n:goal = atop\n")
    assert role_of_wall() == ":goal"
    assert word_lists("en").about("in")["adpositions"] == ":place"
    path = write("en", "[adpositions]\natop>:direction\n")
    assert role_of_wall() == ":direction"
    path.unlink()
    assert role_of_wall() == ":place"


def test_a_user_can_start_a_language_and_take_words_out():
    assert not has_word_lists("wo")
    write("wo", "[adpositions]\n:path = atop")
    assert has_word_lists("wo")
    assert role_of_wall("wo") == ":path"
    write("en", "[negators]\n!never")
    assert "negators" not in word_lists("en").about("never")


def test_lists_as_people_save_them():
    write("en", "\ufeff# mine\r\n\r\n[ Adpositions ]\r\n\t:GOAL = Atop, astride # new\r\n")
    assert role_of_wall() == ":goal"


@pytest.mark.parametrize(
    ("content", "line", "message"),
    [
        ("atop\n", 1, "name of a list"),
        ("\n[adposition]\n", 2, "Did you mean adpositions"),
        ("[adpositions]\natop\n", 2, "`atop` has none"),
        ("[adpositions]\nplace = atop\n", 2, "a role such as :place"),
        ("[adpositions]\n:plaec = atop\n", 2, "Did you mean :place"),
        ("[months]\n13 = smarch\n", 2, "from 1 to 12"),
        ("[articles]\nyes = ye\n", 2, "no value"),
        ("[settings]\ndecimal-coma\n", 2, "Did you mean decimal-comma"),
        ("[verbs]\nspeech = a = b\n", 2, "one `value = words`"),
        ("[verbs]\nspeech =\n", 2, "no words"),
        ("[names]\nriver = Dyjě".encode("cp1250"), None, "UTF-8"),
    ],
)
def test_a_broken_list_names_its_file_line_and_cause(content, line, message):
    path = write("en", content)
    with pytest.raises(InputError, match=message) as caught:
        role_of_wall()
    assert (caught.value.path, caught.value.line) == (path, line)


def test_a_language_code_is_never_a_path():
    assert word_list_files("../en") == word_list_files(None)


@pytest.mark.parametrize("lang", SHIPPED)
def test_shipped_lists_use_known_roles_and_entity_types(lang):
    labels, tables = standard_labels(), word_lists(lang).tables
    values = {value for table in tables.values() for value in table.values()}
    assert all(labels.role(v.partition("/")[0]) for v in values if v.startswith(":"))
    types = {*tables["names"].values(), *tables["name-cues"].values()}
    assert types <= labels.entity_types.keys()


def test_the_manual_describes_every_list_and_setting():
    manual = (RESOURCES.parent / "docs" / "converter.md").read_text(encoding="utf-8")
    assert [name for name in (*LISTS, *SETTINGS) if f"`{name}`" not in manual] == []
