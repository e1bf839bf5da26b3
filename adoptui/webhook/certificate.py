"""A TLS certificate that is read again when its files change."""

import logging
import ssl
import threading
from pathlib import Path

logger = logging.getLogger(__name__)


class Certificate:
    def __init__(self, certificate: Path, key: Path) -> None:
        """Raises OSError if the pair cannot be used."""
        self._files = (certificate, key)
        self._lock = threading.Lock()
        self._contents = self._read()
        self._context = self._load()

    def context(self) -> ssl.SSLContext:
        """For one new connection. While a rotation is half done, the last good pair serves."""
        with self._lock:
            try:
                if (contents := self._read()) != self._contents:
                    self._contents = contents
                    self._context = self._load()
            except OSError as error:
                logger.warning("The new certificate cannot be used yet: %s", error)
            return self._context

    def _read(self) -> list[bytes]:
        return [path.read_bytes() for path in self._files]

    def _load(self) -> ssl.SSLContext:
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        context.load_cert_chain(*self._files, password="")  # or an encrypted key would wait at a prompt
        return context
