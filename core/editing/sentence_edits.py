"""Inserting, deleting, splitting and merging sentences.

Each function returns the document's new entries, for `Session.replace_entries`. The sentences that
follow are renumbered as far as their numbers ran without a gap, and their variables with them.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from core.discourse.mentions import Sort, mentions_in
from core.editing.following import Fates, follow, followers
from core.editing.graph_cut import cut_graph, join_graphs
from core.editing.graph_edits import require_parsed
from core.editing.renumbering import moved, number_of, run_after, shifted, variables_in
from core.editing.tree_surgery import joined, rebuilt, with_comments
from core.editing.word_edits import BLANK, tier_from, words_from
from core.errors import EditError
from core.formats import umr
from core.formats.alignment import parse_line
from core.formats.document import Document, Entry
from core.formats.files import clean, newline_of
from core.model import Block, Relation, Sentence, Status, Tier, Tree, Word
from core.model.labels import new_variable
from core.progress import Progress, silent


class Outcome(NamedTuple):
    """The new entries, the sentence to show, and what the annotator must be told was lost."""

    entries: list[Entry]
    focus: int
    notes: tuple[str, ...] = ()


def insert_sentence(
    document: Document, index: int, text: str, progress: Progress = silent
) -> Outcome:
    """Put a sentence with these words before the one at `index`, or at the end."""
    words, entries = words_from(text), document.entries
    if index < len(entries):
        number = number_of(entries[index])
    else:
        number = number_of(entries[-1]) + 1 if entries else 1
    result = shifted(entries, run_after(entries, index, number), 1, progress)
    lang = entries[0].header.meta.get("lang") if entries else None
    sentence = Sentence(words, number, {"lang": lang} if lang else {})
    result.insert(index, _new_entry(sentence, entries))
    return Outcome(result, index)


def delete_sentence(document: Document, index: int, progress: Progress = silent) -> Outcome:
    """Delete a sentence, and the other sentences' relations to its nodes."""
    entries, sentence = list(document.entries), document[index]
    lost = _mend_others(entries, index, dict.fromkeys(sentence.graph.concepts))
    del entries[index]
    entries = shifted(entries, run_after(entries, index, sentence.number + 1), -1, progress)
    notes = [f"{_count(lost, 'relation')} to its nodes, in other sentences, went too."] * bool(lost)
    return Outcome(entries, max(min(index, len(entries) - 1), 0), tuple(notes))


def split_sentence(
    document: Document, index: int, count: int, progress: Progress = silent
) -> Outcome:
    """Start a new sentence after the first `count` words. Nodes go with their words."""
    if not 0 < count < len(_parsed(document[index]).words):
        raise EditError("Choose the word that starts the new sentence; it cannot be the first.")
    number = document[index].number
    entries = shifted(
        document.entries, run_after(document.entries, index + 1, number + 1), 1, progress
    )
    whole = entries[index].sentence
    halves = cut_graph(whole.graph, count, number)
    taken = _variables_elsewhere(entries, index, number + 1) | set(halves.first.concepts)
    names = {}
    for var in halves.second.concepts:
        names[var] = moved(var, number, number + 1, taken)
        taken.add(names[var])
    kept = {**halves.first.concepts, **halves.second.concepts}
    fates: Fates = {**{var: None for var in whole.graph.concepts if var not in kept}, **names}
    relations = follow(whole, fates).relations
    lost = len(whole.relations) - len(relations) + _mend_others(entries, index, fates)

    mentions = mentions_in(replace(document, entries=tuple(entries)), index)
    late = [r for r in relations if {r.source, r.target} & set(names.values())]
    for early, twin in halves.twins:
        is_event = (mentions.get(early) or mentions[twin]).sort is Sort.EVENT
        role = ":same-event" if is_event else ":same-entity"
        late.append(Relation(":coref", early, role, names[twin]))
    tiers, notes = _cut_tiers(whole, count)
    first = replace(
        whole, words=whole.words[:count], tiers=tiers[0], graph=halves.first,
        relations=tuple(r for r in relations if r not in late),
    )  # fmt: skip
    meta = {**whole.meta, **({"sent_id": f"{whole.sent_id}-b"} if whole.sent_id else {})}
    second = Sentence(
        whole.words[count:], number + 1, meta, tiers[1], halves.second.renamed(names), tuple(late)
    )
    trees = _cut_tree(whole, count)
    entries[index : index + 1] = [
        entries[index].changed(_reopened(first, trees[0], whole.tree)),
        _new_entry(_reopened(second, trees[1], None), entries),
    ]
    concepts = whole.graph.concepts
    notes += [
        f"The edge {concepts[edge.source]} {edge.role} {concepts[edge.target]} was cut."
        for edge in halves.cut
    ]
    if whole.graph and not halves.second:
        notes.append("No node is aligned to the later words, so the graph stayed with the first.")
    notes += [f"{_count(lost, 'relation')} of the node that joined the halves went."] * bool(lost)
    return Outcome(entries, index, tuple(notes))


def merge_sentences(document: Document, index: int, progress: Progress = silent) -> Outcome:
    """Join a sentence and the next. Their graphs go under an `and`, to be reviewed."""
    if index + 1 >= len(document):
        raise EditError("This is the last sentence, so there is none to merge it with.")
    entries = list(document.entries)
    first, second = _parsed(document[index]), _parsed(document[index + 1])
    words = words_from(" ".join((*first.words, *second.words)))
    taken = _variables_elsewhere(entries, index + 1, first.number) | set(first.graph.concepts)
    names = {}
    for var in second.graph.concepts:
        names[var] = moved(var, second.number, first.number, taken)
        taken.add(names[var])
    _mend_others(entries, index + 1, names)
    first, late = entries[index].sentence, follow(second, names)
    graph = second.graph.renamed(names)
    alignment = {
        var: tuple(position + len(first.words) for position in positions)
        for var, positions in graph.alignment.items()
    }
    joiner = new_variable("and", first.number, taken)
    meta, notes = _merged_fields(first, second)
    comments = {
        block: (*first.comments.get(block, ()), *second.comments.get(block, ())) for block in Block
    }
    comments[Block.GRAPH] += _remarks(entries[index + 1])
    merged = replace(
        first, words=words, meta=meta, tiers=_merged_tiers(first, second),
        graph=join_graphs(first.graph, replace(graph, alignment=alignment), joiner),
        relations=tuple(dict.fromkeys((*first.relations, *late.relations))),
        comments={block: lines for block, lines in comments.items() if lines},
    )  # fmt: skip
    tree = joined(first.tree, second.tree) if first.tree and second.tree else None
    entry = entries[index].changed(_reopened(merged, tree, None))
    if not tree and (first.tree or second.tree):
        notes.append("Only one of the two had a tree, so the merged sentence has none.")
        entry = entry._replace(origin="")  # That leaves the old tree in the CoNLL-U file.
    entries[index : index + 2] = [entry]
    run = run_after(entries, index + 1, second.number + 1)
    return Outcome(shifted(entries, run, -1, progress), index, tuple(notes))


def _parsed(sentence: Sentence) -> Sentence:
    for block in Block:
        require_parsed(sentence, block)
    return sentence


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def _new_entry(sentence: Sentence, neighbours: Sequence[Entry]) -> Entry:
    """An entry with the file's line ends."""
    entry = Entry.of(sentence)
    newline = newline_of(neighbours[0].source) if neighbours else "\n"
    return entry._replace(source=entry.source.replace("\n", newline))


def _variables_elsewhere(entries: Sequence[Entry], index: int, number: int) -> set[str]:
    """The variables with this sentence number that other sentences define."""
    others = (e for n, e in enumerate(entries) if n != index and f"s{number}" in e.source)
    return {var for entry in others for var in variables_in(entry)}


def _mend_others(entries: list[Entry], index: int, fates: Fates) -> int:
    """Let other sentences' relations follow the nodes of one. Returns how many were removed."""
    lost = 0
    for other, share in list(followers(entries, index, fates)):
        old = entries[other].sentence
        new = follow(old, share)
        if new != old:
            lost += len(old.relations) - len(new.relations)
            entries[other] = entries[other].changed(new)
    return lost


def _reopened(sentence: Sentence, tree: Tree | None, whole: Tree | None) -> Sentence:
    """The sentence with its new tree. Its graph is a machine's cut, so it is not gold any more."""
    if tree:
        english = replace(sentence, tree=None).english or (
            whole.comment("text_en") if whole else None
        )
        tree = with_comments(tree, text=sentence.text, text_en=english, sent_id=sentence.sent_id)
    if sentence.graph and sentence.status in ("", Status.ACCEPTED):
        sentence = sentence.with_meta(status=Status.IN_PROGRESS)
    return replace(sentence, tree=tree)


def _cut_tree(sentence: Sentence, count: int) -> Sequence[Tree | None]:
    tree = sentence.tree
    if not tree:
        return None, None
    sides: tuple[list[Word], list[Word]] = ([], [])
    for word in tree.words:
        late = {position > count for position in sentence.positions[word.id]}
        if len(late) > 1:
            raise EditError(f"The tree has “{word.form}” as one word. Split before or after it.")
        sides[True in late].append(word)
    early, late_tree = (rebuilt(tree, words) if words else None for words in sides)
    if late_tree:  # `# newdoc` and the like stand once.
        own = ("sent_id", "text", "lang")
        lines = tuple(f"# {key} = {value}" for key in own if (value := tree.comment(key)))
        late_tree = replace(late_tree, comments=lines)
    return early, late_tree


def _cut_tiers(sentence: Sentence, count: int) -> tuple[list[tuple[Tier, ...]], list[str]]:
    first, second, notes = [], [], []
    for tier in sentence.tiers:
        if cells := tier.cells(len(sentence.words)):
            first.append(tier_from(tier.name, cells[:count]))
            second.append(tier_from(tier.name, cells[count:]))
        elif tier.name.lower() == "sentence":
            letters = r"\s*".join(map(re.escape, "".join(sentence.words[:count])))
            found = re.match(letters, tier.text)
            texts = (found[0], tier.text[found.end() :].strip()) if found else (
                " ".join(sentence.words[:count]), " ".join(sentence.words[count:])
            )  # fmt: skip
            first.append(Tier(tier.name, texts[0]))
            second.append(Tier(tier.name, texts[1]))
        else:
            first.append(tier)
            notes.append(f"{tier.name} does not go word by word, so it stayed with the first half.")
    return [tuple(first), tuple(second)], notes


def _merged_tiers(first: Sentence, second: Sentence) -> tuple[Tier, ...]:
    waiting = list(second.tiers)
    pairs: list[tuple[Tier | None, Tier | None]] = []
    for tier in first.tiers:
        partner = next((other for other in waiting if other.name == tier.name), None)
        if partner:
            waiting.remove(partner)
        pairs.append((tier, partner))
    tiers = []
    for pair in [*pairs, *((None, tier) for tier in waiting)]:
        name = next(filter(None, pair)).name
        sides = list(zip(pair, (first, second), strict=True))
        cells = [t.cells(len(s.words)) if t else [BLANK] * len(s.words) for t, s in sides]
        if name.lower() == "sentence":
            tiers.append(Tier(name, f"{first.text} {second.text}"))
        elif cells[0] and cells[1]:
            tiers.append(tier_from(name, cells[0] + cells[1]))
        else:
            tiers.append(Tier(name, " ".join(tier.text for tier in pair if tier).strip()))
    return tuple(tiers)


def _merged_fields(first: Sentence, second: Sentence) -> tuple[dict[str, str], list[str]]:
    meta, notes = {**second.meta, **first.meta}, []
    for key, value in second.meta.items():
        if meta[key] == value or key in ("date", "annotator"):
            continue
        if key == "note":
            meta[key] += "\n" + value
        elif key == "status":
            meta[key] = (
                Status.FLAGGED if Status.FLAGGED in (value, meta[key]) else Status.IN_PROGRESS
            )
        else:
            notes.append(f"The second sentence's {key}, {value}, gave way to the first's.")
    return meta, notes


def _remarks(entry: Entry) -> tuple[str, ...]:
    """As comments, the lines of a sentence's text that its value does not hold."""
    lines, remarks = clean(entry.source).split("\n"), []
    for section in umr.sections(lines):
        for line in filter(None, (lines[n].strip() for n in section.body)):
            if section.kind == umr.HEADER:
                unread = not (umr.landmark(line)[0] or umr.tier_of(line))
            else:
                var, positions = parse_line(line)
                read = positions is not None and var in entry.sentence.graph.concepts
                unread = section.kind == umr.ALIGNMENTS and not (read and "#" not in line)
            if unread:
                remarks.append(line if line.startswith("#") else f"# {line}")
    return tuple(remarks)
