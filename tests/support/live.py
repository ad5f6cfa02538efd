"""`evaldesk serve` as a process, and plain HTTP to it."""

import http.client
import json
import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

COMMAND = str(Path(sys.executable).with_name("evaldesk"))


class LiveServer:
    def __init__(self, env, *flags):
        self.process = subprocess.Popen(
            [COMMAND, "serve", "--port", "0", *flags],
            env={**os.environ, **env},
            stderr=subprocess.PIPE,
            text=True,
            start_new_session=True,
        )
        first = self.process.stderr.readline()
        found = re.search(r"http://127\.0\.0\.1:(\d+)", first)
        assert found, first + self.process.stderr.read()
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
            text = response.read()
            return response.status, json.loads(text) if "json" in response.headers[
                "Content-Type"
            ] else text.decode()
        finally:
            connection.close()

    def kill(self):
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.reader.join()
        self.process.stderr.close()
