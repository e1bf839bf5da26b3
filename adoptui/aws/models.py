"""botocore's descriptions of the services, without their manuals."""

import gzip
import json
from functools import cache
from pathlib import Path
from typing import Any

from botocore.loaders import JSONFileLoader, Loader, create_loader


@cache
def shared_loader() -> Loader:
    """Shared, because each loader keeps its own copy of every service model that it has read."""
    loader = create_loader()
    loader.file_loader = _LeanFiles()
    return loader


class _LeanFiles(JSONFileLoader):  # type: ignore[misc]
    """Prose and ordered dictionaries are over half of a model's memory."""

    def load_file(self, file_path: str) -> Any:
        for suffix, unpack in ((".json", bytes), (".json.gz", gzip.decompress)):
            if (path := Path(file_path + suffix)).is_file():
                return json.loads(unpack(path.read_bytes()), object_hook=_without_prose)
        return None


def _without_prose(entry: dict[str, Any]) -> dict[str, Any]:
    if isinstance(entry.get("documentation"), str):  # else it is a member of that name
        entry["documentation"] = ""
    return entry
