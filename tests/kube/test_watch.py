"""The ways in which a watch breaks, played by a scripted server since a real one cannot be told to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import islice
from urllib.parse import parse_qs, urlsplit

import pytest
import yaml

from adoptui.kube import KubeClient, watch
from adoptui.mechanisms import ApiKind

KIND = ApiKind("example.com", "Thing", "things", version="v1")
HANG = object()


def event(type_, version):
    return json.dumps({"type": type_, "object": {"metadata": {"resourceVersion": version}}}) + "\n"


@pytest.fixture
def play(tmp_path, monkeypatch):
    """Each argument is what one watch request gets. Returns the events, and the versions watched from."""
    scripts, asked_from, done = [], [], threading.Event()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            query = parse_qs(urlsplit(self.path).query)
            self.send_response(200)
            self.end_headers()
            reply = json.dumps({"items": [], "metadata": {"resourceVersion": "10"}})
            if "watch" in query:
                asked_from.append(query["resourceVersion"][0])
                reply = scripts.pop(0)
            if reply is HANG:
                done.wait()
            else:
                self.wfile.write(reply.encode())

    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    config = {
        "clusters": [{"name": "c", "cluster": {"server": f"http://127.0.0.1:{server.server_port}"}}],
        "contexts": [{"name": "c", "context": {"cluster": "c"}}],
    }
    (tmp_path / "kubeconfig").write_text(yaml.safe_dump(config))
    monkeypatch.setenv("KUBECONFIG", str(tmp_path / "kubeconfig"))

    def run(*replies, count):
        scripts.extend(replies)
        events = islice(watch.follow(KubeClient("c"), KIND, "label", done), count)
        return [type(item).__name__ for item in events], asked_from

    yield run
    done.set()
    server.shutdown()
    server.server_close()


def test_a_closed_watch_resumes_from_the_last_bookmark_without_a_list(play):
    first = event("ADDED", "11") + event("BOOKMARK", "15")
    assert play(first, event("DELETED", "16"), count=3) == (["Listed", "Changed", "Changed"], ["10", "15"])


def test_an_event_cut_in_half_is_asked_for_again(play):
    assert play(event("ADDED", "11")[:20], event("ADDED", "11"), count=2) == (
        ["Listed", "Changed"],
        ["10", "10"],
    )


def test_an_expired_version_lists_again_and_is_no_error(play):
    expired = json.dumps({"type": "ERROR", "object": {"code": 410, "reason": "Expired"}}) + "\n"
    assert play(expired, count=2)[0] == ["Listed", "Listed"]


def test_a_silent_connection_is_given_up(play, monkeypatch):
    monkeypatch.setattr(watch, "WATCH_SECONDS", 0)
    monkeypatch.setattr(watch, "SILENCE_MARGIN_SECONDS", 0.2)
    assert play(HANG, count=3)[0] == ["Listed", "Interrupted", "Listed"]
