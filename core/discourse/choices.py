"""Relating a node in two steps: first to what, by its words; then how."""

from core.discourse.mentions import Mention, in_context, mentions_in
from core.discourse.proposals import Proposal, proposals, roles_for
from core.editing.suggestions import Suggestion
from core.formats.document import Document
from core.lexicon.inventory import Inventory
from core.model import Relation
from core.search.query import fold

_MOST = 60


def _name(mention: Mention) -> str:
    return f"{mention.text} · {mention.var}" if mention.place >= 0 else mention.var


def _rank(mention: Mention, text: str) -> int | None:
    """0 if what was typed starts one of the mention's words, 1 if it is inside one."""
    names = fold(f" {_name(mention)} {mention.short} {mention.concept} snt{mention.number}")
    key = fold(text.strip())
    return 0 if f" {key}" in names else 1 if key in names else None


def node_choices(document: Document, index: int, text: str) -> dict[Suggestion, Mention]:
    """The sentence's own nodes that fit what was typed."""
    return {
        Suggestion(_name(mention), mention.concept): mention
        for mention in mentions_in(document, index).values()
        if _rank(mention, text) is not None
    }


def partner_choices(
    document: Document, index: int, var: str, text: str
) -> dict[Suggestion, list[Proposal]]:
    """The partners that fit what was typed, likeliest first, each with its proposals."""
    by_partner: dict[Mention, list[Proposal]] = {}
    for proposal in proposals(document, index, var, text.partition("·")[0].strip()):
        by_partner.setdefault(proposal.partner, []).append(proposal)
    ranks = {p: rank for p in by_partner if (rank := _rank(p, text)) is not None}
    choices = {}
    for partner in sorted(ranks, key=ranks.__getitem__)[:_MOST]:
        role = by_partner[partner][0].relation.role
        help = "   ".join(filter(None, (role, partner.concept * (partner.concept != partner.text))))
        choices[Suggestion(_name(partner), help, in_context(document, partner))] = by_partner[
            partner
        ]
    return choices


def role_choices(
    relations: list[Relation], text: str, labels: Inventory | None = None
) -> dict[Suggestion, Relation]:
    """The relations with each role of their groups that fits what was typed."""
    key = text.strip().removeprefix(":").lower()
    found: dict[str, tuple[Suggestion, Relation]] = {}
    for relation in relations:
        for label in roles_for(relation, labels):
            if key in label.name:
                suggestion = Suggestion(label.name, label.help)
                found.setdefault(label.name, (suggestion, relation._replace(role=label.name)))
    return dict(sorted(found.values(), key=lambda pair: not pair[0].value.startswith(":" + key)))
