"""Sits between the controllers and moto. It notes each write, and repeats each read to see what changed."""

import json
import re
from collections import defaultdict

import urllib3
import xmltodict

from adoptui.mechanisms.fields import differences
from tests.support.relay import Relay

SENDER = re.compile(r"aws-controllers-k8s/(\w+)\.services.*CRDKind/(\w+)")
ACTION = re.compile(rb"(?:^|&)Action=(\w+)")
READ = re.compile(r"Describe|List|Get|HEAD |GET ")
# Tags are compared by adoptui's own read. The rest differs from one reply to the next.
NOT_A_SETTING = re.compile(
    r"tags?|tagging|tag(set|list)|ResponseMetadata|requestId|Last(Modified|Updated)\w*|updatedAt|revisionId"
    r"|lastEvaluatedAt|LatestRestorableTime",
    re.IGNORECASE,
)


class AwsWitness(Relay):
    def __init__(self, endpoint):
        super().__init__(endpoint)
        self._endpoint = endpoint
        self.reads, self.writes = defaultdict(dict), defaultdict(list)  # by type
        self.after = self._note

    def settings(self, reads):
        """What AWS now answers to these reads."""
        return {name: self._repeat(read) for name, read in reads.items()}

    def changes(self, reads, before):
        changes = differences(before, self.settings(reads))
        return [f"{c.field.splitlines()[-1]} from {c.before} to {c.after}" for c in changes]

    def _note(self, exchange):
        self.exchanges.clear()
        if not (sender := SENDER.search(exchange.headers.get("User-Agent", ""))):
            return
        type_name, operation = ".".join(sender.groups()), _operation(exchange)
        if operation == "GetUser" and b"UserName=" not in exchange.body:
            return  # it asks who the caller is, and moto invents a new one each time
        if READ.match(operation):
            self.reads[type_name][f"{exchange.path} {exchange.body}\n{operation}"] = exchange
        else:
            self.writes[type_name].append(operation)

    def _repeat(self, read):
        reply = urllib3.request(read.method, self._endpoint + read.path, body=read.body, headers=read.headers)
        text = reply.data.strip()
        return _settings_in(xmltodict.parse(text) if text.startswith(b"<") else json.loads(text or b"{}"))


def _operation(exchange):
    if target := exchange.headers.get("X-Amz-Target"):
        return target.rpartition(".")[2]
    if action := ACTION.search(exchange.body):
        return action[1].decode()
    path, _, query = exchange.path.partition("?")
    return f"{exchange.method} {query.partition('=')[0] or '/'.join(path.split('/')[:3])}"


def _settings_in(node):
    if isinstance(node, list):
        return {str(n): item for n, item in enumerate(sorted(map(_settings_in, node), key=str))}
    if isinstance(node, dict):
        return {
            name: _settings_in(value) for name, value in node.items() if not NOT_A_SETTING.fullmatch(name)
        }
    return node
