"""A command's work, done by a server. Its answers become the classes that local work gives."""

import os
import secrets
import time
from typing import Any, TypeVar

import httpx2
from pydantic import TypeAdapter, ValidationError

from ..core import jsontext
from ..core.errors import EvaldeskError
from ..core.phrases import quoted
from ..grading.results import Analysis, Disagreement, GradeEstimate, Grading
from ..lanes.asking import Estimate, LaneAnswer
from ..metering.http import is_loopback
from ..reconcile.brief import Lane
from ..reports.report import Report
from ..scoring.results import Scoring
from .desks import Work
from .printing import note

T = TypeVar("T")

TRIES, LONGEST_WAIT, PATIENCE = 4, 60, 900
_OF_A_PROBLEM = ("type", "title", "status", "code", "detail")


class Remote:
    def __init__(self, work: Work, url: str) -> None:
        self.work, self._url = work, url.rstrip("/")

    def report(self) -> Report:
        return Report.of_rows(self._post("score", Scoring, include_rows=True), self.work.options.include_rows)

    def estimate(self, lane: Lane, verdict: str | None) -> Estimate:
        return self._post(f"estimate?lane={lane}", Estimate, verdict)

    def lane(self, lane: Lane, verdict: str | None) -> LaneAnswer:
        return self._post(lane, LaneAnswer, verdict)

    def grade_estimate(self) -> GradeEstimate:
        return self._post("estimate?lane=grade", GradeEstimate)

    def grade(self) -> Grading:
        return self._post("grade", Grading)

    def disagreement(self) -> Disagreement:
        return self._post("disagreement", Disagreement)

    def analyze(self) -> Analysis:
        return self._post("analyze", Analysis)

    def _post(self, route: str, kind: type[T], verdict: str | None = None, **more: Any) -> T:
        parts = {
            "run": self.work.run,
            "baseline": self.work.baseline,
            "options": jsontext.dump({**self.work.given, **more}),
            "verdict": verdict.encode() if verdict else None,
        }
        response = self._send(route, {name: (name, part) for name, part in parts.items() if part is not None})
        try:
            if response.status_code == 200:
                return TypeAdapter(kind).validate_json(response.content)
            problem = response.json()
            extra = {name: value for name, value in problem.items() if name not in _OF_A_PROBLEM}
            hint = ". Set EVALDESK_KEY to it." if problem["code"] == "invalid_key" else ""
            raise EvaldeskError(problem["code"], problem["detail"] + hint, **extra)
        except (ValidationError, ValueError, KeyError, AttributeError, TypeError):
            detail = f"The server answered {response.status_code}, and not as Evaldesk does. Check --server."
            raise EvaldeskError("server_error", detail) from None

    def _send(self, route: str, files: dict[str, tuple[str, bytes]]) -> httpx2.Response:
        """Sent again where the server asks for that or the line drops, under one key, so charged once."""
        headers, key = {"Idempotency-Key": secrets.token_hex(16)}, os.environ.get("EVALDESK_KEY", "").strip()
        headers |= {"Authorization": f"Bearer {key}"} if key else {}
        for left in reversed(range(TRIES)):
            try:
                response = httpx2.post(
                    f"{self._url}/v1/{route}",
                    files=files,
                    headers=headers,
                    timeout=httpx2.Timeout(PATIENCE, connect=10),
                    trust_env=not is_loopback(self._url),
                )
            except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
                if left and isinstance(error, httpx2.ReadError | httpx2.RemoteProtocolError):
                    continue
                detail = (
                    f"The server {quoted(self._url)} did not answer ({type(error).__name__}). Check that "
                    "it runs, "
                    "and that --server is a URL such as http://127.0.0.1:8000."
                )
                raise EvaldeskError("server_error", detail) from None
            wait = response.headers.get("Retry-After", "")
            if not left or not wait.isdecimal() or int(wait) > LONGEST_WAIT:
                break
            note(f"The server answered {response.status_code}. Trying again in {wait} s.")
            time.sleep(int(wait))
        return response
