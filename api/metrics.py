"""Prometheus metrics. gunicorn's workers write them to one folder, and any of them reports the sum."""

import os

from ..metering.meter import Usage

FOLDER = "PROMETHEUS_MULTIPROC_DIR"
_SECONDS = (0.005, 0.02, 0.1, 0.5, 2, 10, 30, 120, 600)


class Metrics:
    def __init__(self) -> None:
        # The library looks for the folder when it is imported, so that must come after the server sets it.
        from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram

        self._registry = own = CollectorRegistry()
        self.requests = Counter(
            "evaldesk_requests", "Requests answered.", ["route", "status", "code"], registry=own
        )
        self.seconds = Histogram(
            "evaldesk_request_seconds", "Time to answer.", ["route"], buckets=_SECONDS, registry=own
        )
        self.lane_calls = Gauge(
            "evaldesk_lane_calls_in_flight",
            "Lane calls under way.",
            multiprocess_mode="livesum",
            registry=own,
        )
        self._tokens = Counter("evaldesk_model_tokens", "Tokens used.", ["lane", "kind"], registry=own)
        self._charged = Counter("evaldesk_charged_micro_usd", "Charged to keys.", ["lane"], registry=own)

    def add_usage(self, lane: str, usage: Usage) -> None:
        self.add_tokens(lane, usage.input_tokens, usage.output_tokens, usage.cost_micro_usd)

    def add_tokens(self, lane: str, given: int, made: int, cost: int) -> None:
        self._tokens.labels(lane, "input").inc(given)
        self._tokens.labels(lane, "output").inc(made)
        self._charged.labels(lane).inc(cost)

    def text(self) -> bytes:
        from prometheus_client import CollectorRegistry, generate_latest, multiprocess

        registry = self._registry
        if FOLDER in os.environ:
            registry = CollectorRegistry()
            multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return generate_latest(registry)


def forget_worker(pid: int) -> None:
    from prometheus_client import multiprocess

    multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
