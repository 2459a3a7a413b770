"""Runs the rules over a sentence, in order, each on the words that it looks at."""

from functools import lru_cache
from typing import Literal

from core.convert.ud.reading import read_tree
from core.convert.ud.restyling import partial_style
from core.convert.ud.rule import Rule
from core.convert.ud.rules import ORDER
from core.convert.ud.rules.senses import has_lexicon
from core.convert.ud.wordlists import word_lists
from core.convert.ud.work import Work
from core.convert.ud.writing import FALLBACK, LEMMA, write_draft
from core.errors import Unavailable
from core.model import Draft, Options, Sentence

RULES = {rule.name: rule.reason for rule in (LEMMA, *ORDER, FALLBACK)}
"""Each rule's name and reason, in the order in which they apply."""

_SHIFT = 20
"""A task is one integer, a rule's index above a word's id, so that tasks sort into order."""
_WORD = (1 << _SHIFT) - 1
_STEPS = [(rule, rule.apply, rule.over) for rule in ORDER]


class Converter:
    """The rules, with one language's word lists as they were when it was made."""

    def __init__(self, options: Options, disabled: frozenset[str] = frozenset()):
        self._options, self._disabled = options, disabled
        self._lists = word_lists(options.lang)
        self._fallback = ":other-role" if FALLBACK.name in disabled else ":mod"
        self._scoped = [
            index << _SHIFT
            for index, rule in enumerate(ORDER)
            if rule.over and rule.name not in disabled
        ]

    def draft(self, sentence: Sentence, *, explained: bool = True) -> Draft:
        """The converted sentence. Leaving out its evidence and fates saves a third of the time."""
        work = self.run(sentence)
        draft = write_draft(work, sentence, self._fallback, explained)
        work.release()
        return partial_style(draft) if self._options.style == "partial" else draft

    def run(self, sentence: Sentence) -> Work:
        """The sentence's nodes after every rule."""
        if sentence.tree is None or not sentence.tree.is_parsed:
            raise Unavailable(f"{sentence.label} has no UD tree to convert. Parse it first.")
        use_lemmas = LEMMA.name not in self._disabled
        work = read_tree(sentence.tree, self._lists, self._options, use_lemmas)
        work.rule = FALLBACK
        words, tasks = [work.nowhere, *work.words], self._tasks(work)
        for task in tasks:
            work.rule, apply, over = _STEPS[task >> _SHIFT]
            if over is not None:
                for node in over(work):
                    if node.into is None:
                        apply(work, node)
            elif (word := words[task & _WORD]).into is None:
                apply(work, word)
            if work.reshaped:
                done = tasks.index(task) + 1
                tasks[done:] = [later for later in self._tasks(work) if later > task]
        return work

    def _tasks(self, work: Work) -> list[int]:
        """Everything there is to try, in order."""
        work.reshaped, disabled = False, self._disabled
        tasks = [
            rule + word.id
            for word in work.words
            if word.into is None
            for rule in _rules_for(word.upos, word.rel, disabled, *word.lists)
        ]
        tasks += self._scoped
        tasks.sort()
        return tasks


def convert(sentence: Sentence, options: Options, disabled: frozenset[str] = frozenset()) -> Draft:
    """The sentence's tree as a UMR graph, with the reason for each part.

    Raises Unavailable if it has no tree, and InputError if a word list is broken.
    """
    return Converter(options, disabled).draft(sentence)


def default_roles(lang: str | None) -> Literal["numbered", "generic"]:
    """Numbers mean something only where a lexicon defines them."""
    return "numbered" if has_lexicon(lang) else "generic"


@lru_cache(maxsize=1 << 14)
def _rules_for(upos: str, rel: str, disabled: frozenset[str], *lists: str) -> tuple[int, ...]:
    return tuple(
        index << _SHIFT
        for index, rule in _rules_by_tags(upos, rel)
        if not (rule.listed and rule.listed.isdisjoint(lists)) and rule.name not in disabled
    )


@lru_cache(maxsize=1024)
def _rules_by_tags(upos: str, rel: str) -> list[tuple[int, Rule]]:
    return [
        (index, rule)
        for index, rule in enumerate(ORDER)
        if not rule.over
        and (not rule.upos or upos in rule.upos)
        and (not rule.rel or rel in rule.rel)
    ]
