"""An AWS endpoint that answers at once from `scale_estate`, in each service's own protocol."""

import json
import sys
from collections import Counter
from typing import Any
from urllib.parse import parse_qsl
from xml.sax.saxutils import escape

from aiohttp import web

from bench.replay import SCOPE
from bench.scale_estate import ANSWERS, Absent, Ask, Reply

REST_XML = ("s3", "route53", "cloudfront")


class Stub:
    def __init__(self, size: int) -> None:
        self._size = size
        self._calls: Counter[str] = Counter()

    async def answer(self, request: web.Request) -> web.Response:
        region, service = SCOPE.findall(request.headers["Authorization"])[0].split("/")
        operation, params = _call_in(request, service, await request.text())
        self._calls[name := f"{service} {operation}"] += 1
        try:
            reply = ANSWERS[name](Ask(self._size, region, params)) if name in ANSWERS else {}
        except Absent as code:
            text = _xml("Error", {"Code": code}) if service in REST_XML else json.dumps({"__type": str(code)})
            return web.Response(status=404, text=text)
        if "smithy-protocol" in request.headers:
            return web.Response(body=b"\xbf\xff")  # an empty map in CBOR
        return web.Response(text=_encoded(reply, service, operation, is_query="Action" in params))

    async def report(self, request: web.Request) -> web.Response:
        """What was asked since the last report."""
        calls, self._calls = self._calls, Counter()
        return web.json_response({"calls": calls})


def _call_in(request: web.Request, service: str, body: str) -> tuple[str, dict[str, Any]]:
    if target := request.headers.get("X-Amz-Target"):
        return target.rpartition(".")[2], json.loads(body)
    if body.startswith("Action="):
        return (params := dict(parse_qsl(body)))["Action"], params
    *above, last = request.path.rstrip("/").split("/") if request.path != "/" else ["", ""]
    if service == "s3" and last:
        return next(iter(request.query), "objects"), {"name": last}
    return last, {"name": above[-1], **request.query}


def _encoded(reply: Reply, service: str, operation: str, *, is_query: bool) -> str:
    if service == "ec2" or service in REST_XML:
        return _xml("Response", reply, "item" if service == "ec2" else "member")
    if is_query:
        return _xml(f"{operation}Response", {f"{operation}Result": reply})
    return json.dumps(reply)


def _xml(tag: str, node: Any, member: str = "member") -> str:
    if isinstance(node, dict):
        inner = "".join(_xml(name, value, member) for name, value in node.items())
    elif isinstance(node, list):
        inner = "".join(_xml(member, item, member) for item in node)
    else:
        inner = str(node).lower() if isinstance(node, bool) else escape(str(node))
    return f"<{tag}>{inner}</{tag}>"


if __name__ == "__main__":
    port, size = map(int, sys.argv[1:])
    stub = Stub(size)
    app = web.Application()
    app.add_routes([web.get("/_report", stub.report), web.route("*", "/{path:.*}", stub.answer)])
    web.run_app(app, host="127.0.0.1", port=port, access_log=None, print=None)
