from pathlib import Path

import pytest

from core.compare.annotators import compare_files, merged_path, names_of, take_nodes, version_of
from core.compare.live import score_draft
from core.compare.metrics import METRICS
from core.compare.wording import METRIC_TITLES
from core.errors import InputError
from tests.annotated import annotators_files
from tests.helpers import graph_sentence


@pytest.mark.parametrize(
    ("files", "names", "merged"),
    [
        ("a-1-Ann.umr a-1-Al.umr", ["Ann", "Al"], "a-1-merged.umr"),
        ("ann/a.umr bo/a.umr", ["ann", "bo"], "a-merged.umr"),
        ("ann.umr bo.umr", ["ann", "bo"], "merged.umr"),
    ],
)
def test_annotators_are_named_by_what_tells_their_files_apart(files, names, merged):
    paths = [*map(Path, files.split())]
    assert (names_of(paths), merged_path(paths).name) == (names, merged)


def test_one_file_twice_is_not_two_annotators(tmp_path):
    with pytest.raises(InputError, match="two or more"):
        compare_files(annotators_files(tmp_path, "Ann") * 2)


def test_a_subgraph_is_taken_whole(tmp_path):
    adjudication = compare_files(annotators_files(tmp_path, "Ann", "Bo"))
    merged, theirs = adjudication.merged(), adjudication.versions[0][0].graph
    taken = take_nodes(adjudication, merged, 0, theirs.subtree(theirs.top), 0)
    assert set(taken.graph.edges) == set(theirs.edges)


def test_no_version_is_shown_beside_another_sentence(tmp_path):
    adjudication = compare_files(annotators_files(tmp_path, "Ann", "Bo"))
    merged = adjudication.merged()
    assert version_of(adjudication, 0, 0, merged[0]).graph
    assert not version_of(adjudication, 0, 0, merged[1]).graph
    assert not version_of(adjudication, 0, 9, merged[0]).graph


@pytest.mark.parametrize("metric", METRICS)
def test_every_metric_has_a_title_and_gives_a_live_score(metric):
    own = graph_sentence(
        "Ann did not try to go",
        '(s1t / try-01~e.3 :ARG0 (s1p / person~e.0 :name (s1n / name :op1 "Ann")) :polarity - '
        ":ARG1 (s1g / go-02~e.5 :ARG0 s1p) :aspect endeavor :modal-strength full-negative)",
    )
    other = graph_sentence("Ann did not try to go", "(s1x / sea~e.1)").graph
    assert metric in METRIC_TITLES
    assert score_draft(own.graph, own, metric).f1 == pytest.approx(100)
    assert score_draft(other, own, metric).f1 < 50
