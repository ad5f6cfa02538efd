"""`evaldesk serve` and Redis as processes, and plain HTTP to the first."""

import http.client
import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import redis

COMMAND = str(Path(sys.executable).with_name("evaldesk"))


class LiveServer:
    def __init__(self, env, *flags):
        self.process = subprocess.Popen(
            [COMMAND, "serve", "--port", "0", *flags],
            env={**os.environ, **env},
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        found = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert found, self.process.stderr.read()
        self.url, self.port, self.log = found[0], int(found[1]), []
        self.reader = threading.Thread(target=lambda: self.log.extend(self.process.stderr), daemon=True)
        self.reader.start()

    def send(self, path, body=None, key=None, **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if key:
            headers["Authorization"] = f"Bearer {key}"
        try:
            connection.request("GET" if body is None else "POST", path, body, headers)
            response = connection.getresponse()
            text, is_json = response.read(), "json" in response.headers["Content-Type"]
            return response.status, json.loads(text) if is_json else text.decode()
        finally:
            connection.close()

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.reader.join()
        self.process.stdout.close()
        self.process.stderr.close()


class LiveRedis:
    """A durable redis-server on a socket in `folder`. It can be killed and started again."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.url = f"unix://{self.folder}/redis.sock"
        self.start()

    def start(self):
        settings = f"--port 0 --unixsocket {self.folder}/redis.sock --dir {self.folder}"
        durable = "--appendonly yes --appendfsync always"
        self.process = subprocess.Popen(
            ["redis-server", *f"{settings} {durable}".split()], stdout=subprocess.DEVNULL
        )
        wait_until(self.answers)

    def answers(self):
        with suppress(redis.RedisError), redis.Redis.from_url(self.url) as client:
            return client.ping()

    def kill(self):
        self.process.kill()
        self.process.wait()


def wait_until(holds, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := holds()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return found
