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
        self._tokens.labels(lane, "input").inc(usage.input_tokens)
        self._tokens.labels(lane, "output").inc(usage.output_tokens)
        self._charged.labels(lane).inc(usage.cost_micro_usd)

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
