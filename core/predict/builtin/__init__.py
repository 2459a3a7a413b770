"""The built-in English model. It needs ONNX Runtime, and no PyTorch."""

from core.predict.builtin.predictor import BuiltinPredictor

__all__ = ["BuiltinPredictor"]
