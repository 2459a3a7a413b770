"""The window: draws core's values and turns gestures into core's edits."""
