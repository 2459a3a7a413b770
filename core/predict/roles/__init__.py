"""A role labeller on dependency trees (Johansson and Nugues) that corrects the converter.

Linear SVMs choose each target word's frame, find its arguments among pruned candidates, label
them, and choose aspect. Each has the converter's answer as its default and may only make a kind
of correction that it has seen, so with nothing learned the conversion stays as it is.
"""

from core.predict.roles.memory import forget, learn
from core.predict.roles.predictor import RolePredictor

__all__ = ["RolePredictor", "forget", "learn"]
