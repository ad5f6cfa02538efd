"""What a model said through the proxy."""

from typing import Any

from ...core import jsontext
from ...core.phrases import cut
from ...ingest.table import as_text
from ...metering.answers import at, tokens_in
from ...metering.model import Tokens


class Answer:
    """The first choice, put together from a whole reply or from a stream's chunks."""

    def __init__(self) -> None:
        self.began, self._texts, self._others = False, list[str](), list[str]()
        self._calls: dict[str, dict[str, str]] = {}
        self.tokens: Tokens | None = None
        self.finish_reason: str | None = None
        self.error: str | None = None

    def add(self, document: Any, key: str) -> None:
        self.began, self.tokens = True, tokens_in(at(document, "usage")) or self.tokens
        if problem := at(document, "error"):
            self.error = cut(as_text(at(problem, "message") or problem) or "error", 1000)
        choices = at(document, "choices")
        for choice in choices if isinstance(choices, list) else ():
            said = [at(choice, key, name) for name in ("content", "refusal")]
            if at(choice, "index") not in (0, None):
                self._others.append(as_text(at(choice, key)) or "")
                continue
            self._texts += [each if isinstance(each, str) else as_text(each) or "" for each in said if each]
            self.finish_reason = as_text(at(choice, "finish_reason")) or self.finish_reason
            called = at(choice, key, "tool_calls")
            for place, each in enumerate(called if isinstance(called, list) else ()):
                index = at(each, "index")
                own = self._calls.setdefault(
                    str(place if index is None else index), dict.fromkeys(("id", "name", "arguments"), "")
                )
                own["id"] = own["id"] or str(at(each, "id") or "")
                for name in ("name", "arguments"):
                    own[name] += str(at(each, "function", name) or "")

    def output(self) -> Any:
        text = "".join(self._texts)
        if not self._calls:
            return text if self.began else None
        calls = [
            {
                "id": each["id"],
                "type": "function",
                "function": {"name": each["name"], "arguments": each["arguments"]},
            }
            for each in self._calls.values()
        ]
        return {"role": "assistant", "content": text or None, "tool_calls": calls}

    def written(self) -> str:
        return jsontext.whole_characters(
            "".join([*self._texts, *self._others, *map(str, self._calls.values())])
        )
