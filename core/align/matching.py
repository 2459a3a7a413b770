"""How well each word of a sentence fits a concept, a name or a number."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import SequenceMatcher

from core.align import english
from core.lexicon.english import roleset
from core.model import Sentence
from core.model.labels import without_sense

Span = tuple[int, ...]
Matches = dict[Span, float]
"""Word positions, counted from 1, with a score: 1 for the very word, less for a likeness."""

_PIECE = re.compile(r"n't|'\w+|-?\d+(?:[.,:]\d+)*|[^\W\d_]+?(?=n't)|[^\W\d_]+|[^\w\s]")
_GLOSS_TIER = re.compile(r"gloss|morph|words\s*\(|^(mb|ge)$", re.IGNORECASE)
_PERSON_GLOSS = re.compile(r"([123])\.?(sg|s|pl|p|du)?(?![0-9])")
_LONGEST_PARTICLE_GAP = 6


def fold(text: str) -> str:
    """Text without case or accents, so that `Café` meets `cafe`."""
    letters = unicodedata.normalize("NFD", text.casefold().replace("’", "'"))
    return unicodedata.normalize("NFC", "".join(c for c in letters if not unicodedata.combining(c)))


def _bare(text: str) -> str:
    return re.sub(r"[\W_]+", "", text) or text


def shared_start(one: str, other: str) -> int:
    """How many letters two words have in common at their beginning."""
    differing = (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def likeness(stem: str, form: str) -> float:
    """A score below 0.7 for forms that share a beginning or most letters; else 0."""
    shared = shared_start(stem, form)
    shorter, longer = sorted((len(stem), len(form)))
    if shared >= 3 and shared >= 0.6 * shorter and (shared > 3 or longer < 7):
        return 0.4 + 0.29 * shared / longer
    if (stem in form or form in stem) and (shorter > 3 or min(stem + form) > "\u2e7f"):
        return 0.35 + 0.25 * shorter / longer
    if shorter > 3 and longer - shorter < 3 and (shared or stem[-2:] == form[-2:]):
        ratio = SequenceMatcher(None, stem, form).ratio()
        return 0.55 * ratio if ratio >= 0.72 else 0.0
    return 0.0


class Words:
    """A sentence's words, each with the forms by which it may appear in a graph."""

    def __init__(self, sentence: Sentence) -> None:
        self.forms = [fold(word) for word in sentence.words]
        self._spellings = [{form, _bare(form), *_PIECE.findall(form)} for form in self.forms]
        self._glosses = [""] * len(self.forms)
        self._lemmas: list[set[str]] = [set() for _ in self.forms]
        for word in sentence.tree.words if sentence.tree else ():
            for position in sentence.positions.get(word.id, ()):
                self._lemmas[position - 1] |= {fold(word.lemma), fold(word.form)} - {"_"}
        for tier in sentence.tiers:
            if _GLOSS_TIER.search(tier.name) and "categ" not in tier.name.lower():
                for index, cell in enumerate(tier.cells(len(self.forms)) or ()):
                    self._glosses[index] += " " + fold(cell)
                    self._spellings[index] |= set(re.findall(r"[^\W\d_][\w']*", fold(cell)))
                    self._spellings[index] |= set(re.split(r"[-=\s]+", fold(cell))) - {""}
        for lemmas, spellings in zip(self._lemmas, self._spellings, strict=True):
            lemmas.update(base for form in spellings for base in english.base_forms(form))
        self._roots = [{r for form in own for r in english.roots(form)} for own in self._spellings]

    def at(self, span: Span) -> list[str]:
        """The words at these positions, without their punctuation."""
        return [_bare(self.forms[p - 1]) for p in span if 0 < p <= len(self.forms)]

    def _having(self, lemma: str) -> list[int]:
        return [i for i, lemmas in enumerate(self._lemmas, 1) if lemma in lemmas]

    def phrase(self, lemma: str) -> Matches:
        """Where a lemma stands; the parts of `give-up` may stand apart."""
        found: Matches = {(i,): 1.0 for i in self._having(lemma) or self._having(_bare(lemma))}
        first, *rest = re.split(r"[-_]", lemma)
        for start in self._having(first) if rest else ():
            span = [start]
            for part in rest:
                near = range(span[-1] + 1, span[-1] + 1 + _LONGEST_PARTICLE_GAP)
                span += [i for i in self._having(part) if i in near][:1]
            if len(span) > len(rest):
                found[tuple(span)] = 1.1 - 0.02 * (span[-1] - start - len(rest))
        return found

    def concept(self, concept: str) -> Matches:
        """The words that may express a concept: by lemma, alias, cue word or likeness."""
        stem = fold(without_sense(concept))
        found: Matches = {}

        def offer(matches: Matches, weight: float) -> None:
            for span, score in matches.items():
                found[span] = max(found.get(span, 0.0), score * weight)

        cues = english.table("cues").get(concept, ())
        for rank, cue in enumerate(cues):
            offer(self.spelled([cue]), max(0.8 - 0.03 * rank, 0.6) if cue not in ",." else 0.3)
        abstract = concept.endswith(("-91", "-92", "-entity", "-quantity")) or "umr-" in concept
        if abstract and (cues or "-" in stem):
            return found
        offer(self.phrase(stem), 1.0)
        sense = roleset(concept)
        for alias in sense.aliases if sense else ():
            offer(self.phrase(alias.lemma), 0.88)
        spelled = any(score > 0.8 for score in found.values())
        offer({(i,): 1.0 for i, roots in enumerate(self._roots, 1) if stem in roots}, 0.85)
        if not spelled:
            for i, lemmas in enumerate(self._lemmas, 1):
                if alike := max(likeness(stem, lemma) for lemma in lemmas):
                    offer({(i,): alike}, 1.0)
            if "-" in stem:
                for rank, part in enumerate(p for p in stem.split("-") if len(p) > 2):
                    offer(self.phrase(part), 0.5 if rank else 0.6)
        return found

    def spelled(self, forms: Sequence[str]) -> Matches:
        """The words that hold one of these forms, uninflected."""
        return {(i,): 1.0 for i, own in enumerate(self._spellings, 1) if not own.isdisjoint(forms)}

    def pronoun(self, person: str, number: str | None) -> Matches:
        """The pronouns of a person and number, or the words whose gloss marks them (`1SG`)."""
        cues = english.table("cues")
        numbers = [number] if number in ("singular", "plural") else ["singular", "plural"]
        spans = self.spelled([cue for n in numbers for cue in cues.get(f":{person}-{n}", ())])
        found = {span: 0.95 - 0.06 * mention**0.5 for mention, span in enumerate(spans)}
        for i, gloss in enumerate(self._glosses, 1):
            for digit, marked in _PERSON_GLOSS.findall(gloss):
                if person.startswith(digit) and any(n.startswith(marked[:1]) for n in numbers):
                    found.setdefault((i,), 0.75)
        return found

    def name(self, parts: Sequence[str]) -> Matches:
        """The runs of words that spell a name, or failing that resemble it or its initials."""
        parts = [_bare(fold(part)) for part in parts]
        whole, found = "".join(parts), {}
        for start in range(len(self.forms)):
            text = ""
            for end, form in enumerate(self.forms[start : start + 3 * len(parts) + 2], start + 1):
                text += re.sub(r"[\W_]+", "", form)
                if not text:
                    break
                if text in (whole, whole + "s") and any(c.isalnum() for c in form):
                    found[tuple(range(start + 1, end + 1))] = 1.2
                    break
        if found:
            return found
        initials = "".join(part[:1] for part in parts if part not in ("of", "the", "and"))
        fits = [max((self._fits_name(part, i) for part in parts), default=0.0)
                for i in range(len(self.forms))]  # fmt: skip
        run: list[int] = []
        for i, fit in enumerate([*fits, 0.0], 1):
            if fit:
                run.append(i)
            elif run:
                run = sorted(sorted(run, key=lambda p: -fits[p - 1])[: len(parts)])
                found[tuple(run)] = 0.3 + 0.7 * sum(fits[p - 1] for p in run) / len(parts)
                run = []
        return found | (self.spelled([initials]) if len(initials) > 1 else {})

    def _fits_name(self, part: str, index: int) -> float:
        lemmas = self._lemmas[index]
        peoples = english.table("peoples")
        if part in lemmas or any(part == fold(n) for w in lemmas for n in peoples.get(w, ())):
            return 1.0
        return max(likeness(part, form) for form in self._spellings[index])

    def constant(self, text: str) -> Matches:
        """The words that spell a number or a string."""
        text = fold(text)
        found = self.spelled([text])
        for start in range(len(self.forms)):
            words = [form.rstrip(".,;!?") or form for form in self.forms[start : start + 6]]
            if length := english.numbers(words, 0).get(text):
                found[tuple(range(start + 1, start + 1 + length))] = 1.0
        return found
