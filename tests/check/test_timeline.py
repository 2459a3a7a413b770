from itertools import combinations_with_replacement, product

from hypothesis import given
from hypothesis import strategies as st

from core.check.timeline import Timeline
from core.model import Relation

HOLDS = {
    ":before": lambda a, b: b[1] < a[0],
    ":after": lambda a, b: a[1] < b[0],
    ":overlap": lambda a, b: a[0] <= b[1] and b[0] <= a[1],
    ":contained": lambda a, b: a[0] <= b[0] and b[1] <= a[1],
    ":contains": lambda a, b: b[0] <= a[0] and a[1] <= b[1],
    ":same-event": lambda a, b: a == b,
}
INTERVALS = list(combinations_with_replacement(range(4), 2))
ends = st.sampled_from("abc")


@given(st.lists(st.builds(Relation, st.just(":temporal"), ends, st.sampled_from([*HOLDS]), ends)))
def test_a_relation_is_refused_exactly_when_no_intervals_satisfy_it(relations):
    worlds = [dict(zip("abc", three, strict=True)) for three in product(INTERVALS, repeat=3)]
    known = Timeline()
    for new in relations:
        left = [world for world in worlds if HOLDS[new.role](world[new.source], world[new.target])]
        chain = Timeline().contradiction(new, known, 1)
        assert bool(chain) == (not left)
        if left:
            worlds = left
            known.add(new, 0)
