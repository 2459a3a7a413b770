"""The command language: `w :ARG1 buy-01`, `w :ARG0 person Ada Byron`, `move b to w`, `del b`.

Running a line changes nothing; it returns the new sentence. So the command bar can say, at each
keystroke, exactly what Enter would do.
"""

from core.editing.commands.completion import Completion, complete
from core.editing.commands.context import Context, Outcome
from core.editing.commands.interpreter import USAGE, run

__all__ = ["USAGE", "Completion", "Context", "Outcome", "complete", "run"]
