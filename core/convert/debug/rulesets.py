"""The two converters of UD trees, each as an ordered set of rules that can be switched off."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from core.convert import surface, ud
from core.convert.surface.structure import UNCHANGED
from core.convert.ud.writing import FALLBACK
from core.model import Draft, Options, Sentence


class RuleSet(NamedTuple):
    """A converter.

    Attributes:
        rules: each rule's name and what it does, in running order.
        default: the rule that signs what the others leave. It applies at every step.
    """

    rules: Mapping[str, str]
    convert: Callable[[Sentence, Options, frozenset[str]], Draft]
    default: str

    def after(self, name: str) -> frozenset[str]:
        """The rules to switch off in order to stop at this one."""
        names = list(self.rules)
        return frozenset(names[names.index(name) + 1 :]) - {self.default}


def _summary(docstring: str | None) -> str:
    return " ".join((docstring or "").partition("\n\n")[0].split())


UMR = RuleSet(ud.RULES, ud.convert, FALLBACK.name)
DEEP = RuleSet(
    {
        UNCHANGED.rule: "Every word starts as a node, with its lemma, relation and features.",
        **{name: _summary(rule.__doc__) for name, rule in surface.RULES.items()},
    },
    surface.deep_draft,
    UNCHANGED.rule,
)
