"""A Celery broker that needs no server: kombu's folder of files, with atomic writes."""

import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        # kombu writes in place, and a worker that reads the half-written file dies.
        path = Path(self.data_folder_out, f"{time.time_ns()}_{uuid.uuid4()}.{queue}.msg")
        draft = path.with_name(f"{path.name}.tmp")
        draft.write_text(dumps(payload), encoding="utf-8")
        draft.rename(path)


class Transport(filesystem.Transport):
    Channel = Channel
