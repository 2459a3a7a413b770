"""The labels of Universal Dependencies version 2, for checks and menus."""


def _labels(text: str) -> tuple[str, ...]:
    return tuple(text.split())


RELATIONS = _labels(
    """acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse
    dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan parataxis
    punct reparandum root vocative xcomp"""
)
SUBTYPES = _labels(
    """acl:relcl advcl:relcl advmod:emph aux:pass cc:preconj compound:lvc compound:prt compound:svc
    csubj:outer csubj:pass det:poss det:predet expl:impers expl:pass expl:pv flat:foreign flat:name
    nmod:poss nmod:tmod nmod:unmarked nsubj:outer nsubj:pass nummod:gov obl:agent obl:arg obl:tmod
    obl:unmarked"""
)
"""Widely used subtypes. A treebank may have others."""

TAGS = _labels("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")

FEATURES = {
    "Abbr": ("Yes",),
    "Animacy": _labels("Anim Hum Inan Nhum"),
    "Aspect": _labels("Hab Imp Iter Perf Prog Prosp"),
    "Case": _labels(
        """Abe Abl Abs Acc Add Ade All Ben Cau Cmp Cns Com Dat Del Dis Ela Equ Erg Ess Gen Ill Ine
        Ins Lat Loc Nom Par Per Sbe Sbl Spl Sub Sup Tem Ter Tra Voc"""
    ),
    "Clusivity": _labels("Ex In"),
    "Definite": _labels("Com Cons Def Ind Spec"),
    "Degree": _labels("Abs Aug Cmp Dim Equ Pos Sup"),
    "Deixis": _labels("Abv Bel Even Med Nvis Prox Remt"),
    "Evident": _labels("Fh Nfh"),
    "ExtPos": _labels("ADJ ADP ADV AUX CCONJ DET INTJ PRON PROPN SCONJ"),
    "Foreign": ("Yes",),
    "Gender": _labels("Com Fem Masc Neut"),
    "Mood": _labels("Adm Cnd Des Imp Ind Int Irr Jus Nec Opt Pot Prp Qot Sub"),
    "Number": _labels("Coll Count Dual Grpa Grpl Inv Pauc Plur Ptan Sing Tri"),
    "NumType": _labels("Card Dist Frac Mult Ord Range Sets"),
    "Person": _labels("0 1 2 3 4"),
    "Polarity": _labels("Neg Pos"),
    "Polite": _labels("Elev Form Humb Infm"),
    "Poss": ("Yes",),
    "PronType": _labels("Art Dem Emp Exc Ind Int Neg Prs Rcp Rel Tot"),
    "Reflex": ("Yes",),
    "Tense": _labels("Fut Imp Past Pqp Pres"),
    "Typo": ("Yes",),
    "VerbForm": _labels("Conv Fin Gdv Ger Inf Part Sup Vnoun"),
    "Voice": _labels("Act Antip Bfoc Cau Dir Inv Lfoc Mid Pass Rcp"),
}
"""Each universal feature's values. A treebank may have further features and values."""
