import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import EditError, InputError
from core.formats.penman import parse_graph
from core.lexicon import english
from core.lexicon.events import is_entity, is_event
from core.lexicon.install import has_propbank, install, installed
from core.lexicon.inventory import standard_labels
from core.lexicon.lexicon import Lexicon
from core.lexicon.project import PROJECT_FILE, add_label, add_roleset
from core.lexicon.roleset import Role, Roleset
from core.lexicon.sorted_lines import rows_starting, sorted_lines
from core.paths import RESOURCES
from tests.lexicon.frames import archive


def ids(rolesets):
    return [roleset.id for roleset in rolesets]


@given(st.lists(st.text("ab-é書", max_size=4)), st.text("ab-é書", max_size=2))
def test_binary_search_finds_what_a_scan_finds(keys, prefix):
    rows = rows_starting(sorted_lines([key, "x"] for key in keys), prefix)
    assert [key for key, _ in rows] == sorted(key for key in keys if key.startswith(prefix))


def test_the_shipped_table_orders_senses_by_use_and_filters_by_word_class():
    assert ids(english.senses("go", "VERB"))[0] == "go-02"
    assert ids(english.senses("Pick up"))[0] == "pick-up-04"
    assert ids(english.senses("decision", "NOUN")) == ["decide-01"]
    assert english.senses("decision", "VERB") == ()
    assert english.roleset("buy-01").role(":ARG0").verbnet == ("agent",)


def test_completion_and_meanings_work_before_any_download():
    lexicon = Lexicon("en")
    assert ids(lexicon.complete("buy", 2)) == ["buy-01", "buy-05"]
    assert ids(lexicon.complete("decisi")) == ["decide-01"]
    assert "date-entity" in [label.name for label in lexicon.complete_concept("dat")]
    assert lexicon.meaning("buy-01", ":ARG1-of") == "goods (theme)"
    assert lexicon.meaning("buy-01", ":temporal") == "When."
    offered = [label.name for label in lexicon.roles("identity-91")]
    assert offered[:2] == [":ARG1", ":ARG2"]
    assert ":ARG0" not in offered
    assert ":temporal" in offered


def test_other_languages_have_the_abstract_rolesets_only():
    assert Lexicon("nv").roleset("buy-01") is None
    assert "have-place-91" in ids(Lexicon("nv").complete("have-p"))


def test_installed_propbank_adds_its_prose_to_the_shipped_facts(tmp_path):
    (tmp_path / "a.zip").write_bytes(archive())
    assert not has_propbank()
    assert install(tmp_path / "a.zip") == 2
    assert has_propbank()
    lexicon = Lexicon("en")
    assert lexicon.complete("buy")[0].definition == "get for money"
    assert lexicon.meaning("buy-01", ":ARG0") == "who pays"
    assert lexicon.roleset("buy-01").role(":ARG0").verbnet == ("agent",)
    assert lexicon.senses("brew up", "VERB")[-1].examples[0].text == "Ada brewed green tea up"
    assert Lexicon("cs").roleset("brew-up-07") is None


def test_a_damaged_index_is_reported_and_the_rest_works(tmp_path):
    (tmp_path / "a.zip").write_bytes(archive())
    install(tmp_path / "a.zip")
    (path,) = installed("en")
    path.write_bytes(path.read_bytes()[:-20])
    lexicon = Lexicon("en")
    assert "install the lexicon again" in str(lexicon.errors[0])
    assert lexicon.roleset("buy-01")


def test_a_umr_writer_lexicon_in_its_spellings(tmp_path):
    path = tmp_path / "frames.JSON"
    path.write_text(
        '\ufeff{"喝-01": {"ARG0:": "drinker", "Arg1": "drink"}, "yish_dlą́.01": {"Actor": "who"}}',
        encoding="utf-8",
    )
    assert install(path, "zh") == 2
    lexicon = Lexicon("zh")
    assert lexicon.complete("喝")[0].roles == (Role(":ARG0", "drinker"), Role(":ARG1", "drink"))
    assert lexicon.meaning(lexicon.complete("yish")[0].id, ":actor") == "who"


@pytest.mark.parametrize("text", ['{\n"a-01": }', "[]", '{"a-01": "drink"}'])
def test_other_json_is_refused_and_nothing_installed(tmp_path, text):
    (tmp_path / "a.json").write_text(text)
    with pytest.raises(InputError, match=r"a\.json"):
        install(tmp_path / "a.json", "zh")
    assert installed("zh") == []


def test_a_project_file_as_people_save_it_is_read_and_added_to(tmp_path):
    written = (
        "\ufeff# ours\r\n[ Rolesets ]\r\npít-01\tdrink\r\n\tARG0\tdrinker\r\n\r\n[ROLES]\r\nFPHR"
    )
    (tmp_path / PROJECT_FILE).write_bytes(written.encode())
    folder = tmp_path / "chapter"
    folder.mkdir()
    add_roleset(folder, Roleset("jíst-01", "eat,\nconsume", roles=(Role(":ARG1", "food"),)))
    add_label(folder, "values :aspect", "iterative", "again and again")
    saved = (tmp_path / PROJECT_FILE).read_bytes().decode()
    assert saved.startswith(written)
    assert saved.count("\n") == saved.count("\r\n")
    lexicon = Lexicon("cs", folder)
    assert lexicon.meaning("pít-01", ":ARG0") == "drinker"
    assert lexicon.complete("jí")[0].definition == "eat, consume"
    assert lexicon.labels.role(":FPHR-of")
    assert lexicon.values(":aspect")[-1].name == "iterative"
    assert "iterative" not in standard_labels().values(":aspect")


def test_the_manuals_project_file_refines_a_lattice(tmp_path):
    manual = (RESOURCES.parent / "docs" / "lexicons.md").read_text(encoding="utf-8")
    (tmp_path / PROJECT_FILE).write_text(manual.split("```")[1], encoding="utf-8")
    aspects = Lexicon("cs", tmp_path).labels.values(":aspect")
    assert aspects["iterative"].parents == ("activity",)
    assert aspects["activity"] == standard_labels().values(":aspect")["activity"]


def test_a_project_extends_a_roleset(tmp_path):
    add_roleset(tmp_path, Roleset("buy-01", roles=(Role(":ARG5", "coupon"),)))
    assert [r.number for r in Lexicon("en", tmp_path).roleset("buy-01").roles] == [*range(6)]


@pytest.mark.parametrize("text", ["\nbuy-01", "\n[rols]", "[rolesets]\n:ARG0 buyer", "\n[values]"])
def test_a_mistake_in_the_project_file_has_its_line_and_blocks_additions(tmp_path, text):
    (tmp_path / PROJECT_FILE).write_text(text)
    assert Lexicon("en", tmp_path).errors[0].line == 2
    with pytest.raises(InputError):
        add_label(tmp_path, "roles", ":new")
    assert (tmp_path / PROJECT_FILE).read_text() == text


def test_a_label_is_one_word(tmp_path):
    with pytest.raises(EditError):
        add_label(tmp_path, "concepts", "ice cream")


def test_the_standard_labels_are_whole():
    labels = standard_labels()
    assert [
        label.name for ls in labels.lists.values() for label in ls.values() if not label.help
    ] == []
    assert labels.values(":aspect")["endeavor"].parents == ("atelic-process", "perfective")
    for role, concept, source, target in labels.reifications.values():
        assert labels.role(role)
        assert labels.rolesets[concept].role(source)
        assert labels.rolesets[concept].role(target)


def test_the_guidelines_spellings_read_as_the_releases():
    labels = standard_labels()
    assert labels.standard_role(":Poss-of") == ":possessor-of"
    assert labels.standard_role(":FPHR") == ":FPHR"
    assert labels.standard_value(":modstr", "PrtNeg") == "partial-negative"
    assert labels.standard_value(":quant", "1") == "1"
    assert labels.standard_relation(":modal", ":Unsp") == ":unspecified"
    assert labels.standard_constant("AUTH") == "author"


def test_events_and_entities():
    graph = parse_graph("""(b / but-91
        :ARG1 (r / rain-01 :temporal (b2 / before :op1 (d / date-entity :year 1843)))
        :ARG2 (p / person :name (n / name :op1 "Ada")
            :actor-of (s / spát :place (h / house :mod (o / old)))))""")
    assert [var for var in graph.concepts if is_event(graph, var)] == ["r", "s"]
    assert [var for var in graph.concepts if is_entity(graph, var)] == ["p", "h"]
