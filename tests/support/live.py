"""`evaldesk serve`, Redis, PostgreSQL and Temporal as processes, and plain HTTP to the first."""

import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psycopg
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


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def postgres_folder():
    """Debian keeps these programs off the PATH."""
    found = shutil.which("initdb") or max(
        map(str, Path("/usr/lib/postgresql").glob("*/bin/initdb")), default=None
    )
    return found and Path(found).resolve().parent


class LivePostgres:
    """A server of its own, on a socket in `folder`. It refuses to run as root."""

    def __init__(self, folder):
        self.folder, self.made, programs = Path(folder), 0, postgres_folder()
        who = {"user": "nobody", "cwd": folder} if os.getuid() == 0 else {}
        if who:
            shutil.chown(folder, "nobody")
        data = ["-D", self.folder / "data"]
        first = [programs / "initdb", *data, "-U", "evaldesk", "-A", "trust", "-E", "UTF8", "--no-sync"]
        subprocess.run(first, check=True, capture_output=True, **who)
        self.process = subprocess.Popen(
            [programs / "postgres", *data, "-k", folder, "-h", ""], stderr=subprocess.DEVNULL, **who
        )
        wait_until(lambda: subprocess.run([programs / "pg_isready", "-q", "-h", folder]).returncode == 0)

    def new_database(self):
        self.made += 1
        with psycopg.connect(
            host=str(self.folder), user="evaldesk", dbname="postgres", autocommit=True
        ) as db:
            db.execute(f"CREATE DATABASE test{self.made}")
        return f"postgresql://evaldesk@/test{self.made}?host={self.folder}"

    def stop(self):
        self.process.send_signal(signal.SIGINT)
        self.process.wait()


class LiveTemporal:
    def __init__(self):
        port = free_port()
        self.address, start = (
            f"127.0.0.1:{port}",
            f"temporal server start-dev --headless --ip 127.0.0.1 --port {port}",
        )
        self.process = subprocess.Popen(start.split(), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_until(lambda: self.ask("operator", "namespace", "describe", "-n", "default").returncode == 0)

    def ask(self, *arguments):
        return subprocess.run(
            ["temporal", *arguments, "--address", self.address], capture_output=True, text=True
        )

    def stop(self):
        self.process.kill()
        self.process.wait()
