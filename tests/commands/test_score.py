import json
import random
import subprocess
import sys

import pytest

import main
from core.compare.metrics import METRICS
from core.formats.penman import format_graph
from tests.compare.graphs import random_graph

DOG = ("1", "Dogs bark", "(b / bark-01 :ARG0 (d / dog))")
CAT = ("2", "Cats purr", "(p / purr-01 :ARG0 (c / cat))")
WRONG_CAT = ("2", "Cats purr", "(p / purr-01 :ARG1 (c / cat))")


@pytest.fixture
def amr(tmp_path):
    def write(name, *records):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        text = "".join(f"# ::id {id}\n# ::snt {snt}\n{graph}\n\n" for id, snt, graph in records)
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def score(capsys):
    def run(*arguments):
        status = main.main(["score", *map(str, arguments), "--json"])
        out, err = capsys.readouterr()
        return status, json.loads(out) if out else None, err

    return run


def test_sentences_pair_by_text_in_any_order(amr, score):
    found = score(amr("p.amr", WRONG_CAT, DOG), amr("g.amr", DOG, CAT))
    assert found == (0, {"smatch": {"precision": 87.5, "recall": 87.5, "f1": 87.5}}, "")


def test_every_metric(amr, score):
    gold = amr("g.amr", DOG, CAT)
    _, scores, _ = score(gold, gold, "--metric", "all")
    assert {*METRICS, "ancast++"} < scores.keys()
    assert {result["f1"] for result in scores.values()} == {100, None}
    assert scores["negation"]["f1"] is None


def test_a_mismatch_is_reported_and_the_gold_counts_as_missed(amr, score):
    files = amr("p.amr", DOG, ("2", "Cats hum", CAT[2])), amr("g.amr", DOG, CAT)
    status, scores, err = score(*files)
    assert (status, scores["smatch"]["recall"]) == (1, 50)
    assert "p.amr: snt2 (2) pairs with no gold sentence" in err
    assert "g.amr: snt2 (2): the predicted sentence is missing" in err
    assert score(*files, "--common")[:2] == score(*files, "--pair", "id")[:2]


@pytest.mark.parametrize("broken", [CAT[2][:-1], "?"])
def test_an_unreadable_graph_is_wrong_even_against_itself(amr, score, broken):
    path = amr("p.amr", DOG, (*CAT[:2], broken))
    status, scores, err = score(path, path, "--average", "macro")
    assert (status, scores["smatch"]["f1"]) == (1, 50)
    assert "cannot be read" in err


def test_two_languages_pair_only_on_request(amr, score):
    czech = amr("cs.amr", ("2", "Kočky předou", CAT[2]), ("1", "Psi štěkají", DOG[2]))
    english = amr("en.amr", DOG, CAT)
    status, _, err = score(czech, english)
    assert status == 2
    assert "--pair id" in err
    assert score(czech, english, "--pair", "id")[1]["smatch"]["f1"] == 100
    assert score(czech, english, "--pair", "order")[1]["smatch"]["f1"] == 50
    assert score(czech, amr("one.amr", DOG), "--pair", "order")[0] == 2


def test_files_in_folders_pair_by_name_first(amr, score):
    predicted = amr("p/a.amr", CAT).parent
    amr("p/b.amr", WRONG_CAT)
    gold = amr("g/b.amr", WRONG_CAT).parent
    amr("g/c.amr", CAT)
    assert score(predicted, gold)[1]["smatch"]["f1"] == 100
    assert score(amr("all.amr", WRONG_CAT, CAT), gold)[1]["smatch"]["f1"] == 100


def test_two_systems_with_intervals(amr, capsys):
    gold, worse = amr("g.amr", DOG, CAT), amr("p.amr", DOG, WRONG_CAT)
    assert main.main(["score", str(worse), str(gold), "--versus", str(gold), "--bootstrap"]) == 0
    line = "87.50  [75.00, 100.00]  versus 100.00: -12.50 [-25.00, +0.00], p = 1.0000"
    assert line in capsys.readouterr().out


def test_past_the_time_limit_it_gives_bounds(amr, score):
    graphs = (format_graph(random_graph(random.Random(seed), 60)) for seed in (0, 1))
    files = [amr(f"{n}.amr", ("1", "x", graph)) for n, graph in enumerate(graphs)]
    status, scores, err = score(*files, "--time-limit", "1e-9")
    assert status == 1
    assert scores["smatch"]["f1"] < scores["smatch"]["f1_bound"]
    assert "time ran out" in err


def test_unusable_calls(amr, score, tmp_path):
    gold = amr("g.amr", DOG)
    (tmp_path / "plain.txt").write_text("Dogs bark.")
    assert "no UMR or AMR graphs" in score(tmp_path / "plain.txt", gold)[2]
    assert score(tmp_path / "absent.umr", gold)[0] == 2
    assert score(gold, gold, "--threshold", "50")[0] == 2
    assert score(gold, gold, "--metric", "s2match", "--vectors", tmp_path / "absent.vec")[0] == 2


def test_smatch_starts_without_heavy_libraries(amr):
    gold = str(amr("g.amr", DOG))
    code = f"import main, sys; main.main(['score', {gold!r}, {gold!r}]); print(*sys.modules)"
    folder = main.Path(main.__file__).parent
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, cwd=folder)
    assert "core.compare.matcher" in done.stdout
    assert not {"numpy", "scipy", "PySide6"} & set(done.stdout.split())


def test_the_known_score_of_ud2umr(shared, score):
    _, scores, _ = score(shared / "pud/en.ud2umr.umr", shared / "pud/en.gold.umr")
    assert round(scores["smatch"]["f1"], 1) == 43.7
