"""Calls to store, and the upkeep that a server would do in the background."""

POLITE = {"name": "polite", "grader": {"type": "regex", "pattern": "rude", "negate": True}}


def numbered(count, rude=()):
    return [
        {
            "id": f"c{n}",
            "time": 1000 + n,
            "input": f"q{n}",
            "output": f"{'rude' if n in rude else 'kind'} {n}",
            "model": f"m{n % 2}",
            "metadata": {"third": n % 3, "flag": n < 4},
        }
        for n in range(count)
    ]


def ids(client, query=""):
    return [call["id"] for call in client.get(f"/v1/calls?{query}").json["data"]]


def catch_up(client):
    upkeep = client.application.extensions["evaldesk.stored"].upkeep
    for chore in (upkeep.score, upkeep.replay, upkeep.alert, upkeep.expire):
        while chore():
            pass
