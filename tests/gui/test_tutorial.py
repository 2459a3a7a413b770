"""The tutorial's steps do what it says."""

import re
from pathlib import Path

from docs import screenshots

TUTORIAL = Path(screenshots.__file__).with_name("tutorial.md")


def test_the_tutorial_from_start_to_finish(launch, answers, tmp_path):
    d = launch(size=(1366, 768))
    pictures = [name for name, _ in screenshots.english(d)]
    first, second, third = d.editor.document[:3]
    assert first.graph.concepts[first.graph.value("s1o", ":place")] == "city"
    assert first.graph.words(first.graph.value("s1b", ":mod")) == (7,)
    assert (":coref", "s1p", ":same-entity", "s2p") in second.relations
    assert (":modal", "author", ":full-negative", "s2a") in second.relations
    assert third.graph.value("s3l", ":ARG2") == "s3p2"

    answers.extend([tmp_path / "story.umr", tmp_path / "story.penman"])
    d.press("Ctrl+S", "Ctrl+E")
    d.settle()
    assert (tmp_path / "story.penman").read_text("utf-8").count("# ::tok") == 3

    d.press("Ctrl+W")
    pictures += [name for name, _ in screenshots.spanish(d)]
    person = d.graph.value(d.var("querer"), ":experiencer")
    assert d.graph.value(person, ":refer-number") == "plural"
    assert d.graph.value(d.var("ayudar"), ":actor") == person
    assert re.findall(r"images/(\w+)\.png", TUTORIAL.read_text("utf-8")) == ["window", *pictures]
