"""Where shipped resources and the user's own data live."""

import os
from pathlib import Path

RESOURCES = Path(__file__).resolve().parent.parent / "resources"


def user_folder(name: str) -> Path:
    """A folder, not yet created, in the user's data folder or in $TRIPTYCH_HOME."""
    if home := os.environ.get("TRIPTYCH_HOME"):
        return Path(home) / name
    import platformdirs

    return platformdirs.user_data_path("Triptych", appauthor=False) / name
