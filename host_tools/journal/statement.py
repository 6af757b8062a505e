"""A table's signed word on where its journal ends and what its meters read."""

import hmac
import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any


@dataclass(frozen=True)
class Statement:
    """`text` is JSON, kept exactly as it was signed. Check the signature before reading it."""

    text: str
    signature: str

    def is_signed_by(self, key: bytes) -> bool:
        signing_key = hmac.digest(key, b"statement", "sha256")
        expected = hmac.digest(signing_key, self.text.encode(), "sha256").hex()
        return hmac.compare_digest(expected.encode(), self.signature.encode())

    @cached_property
    def facts(self) -> dict[str, Any]:
        facts: dict[str, Any] = json.loads(self.text)
        return facts

    @property
    def nonce(self) -> str:
        return str(self.facts["nonce"])

    @property
    def number(self) -> int:
        return int(self.facts["number"])

    @property
    def position(self) -> int:
        return int(self.facts["position"])

    @property
    def tag(self) -> bytes:
        return bytes.fromhex(self.facts["tag"])
