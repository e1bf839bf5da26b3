"""Records a client's calls, and answers chosen ones as the real AWS would where moto does not."""

from types import SimpleNamespace


def failure(code):
    return {"Error": {"Code": code, "Message": f"{code} from the test"}}


class Wiretap:
    def __init__(self):
        self.calls = []
        self._answers = {}

    @property
    def operations(self):
        return [operation for operation, _ in self.calls if operation != "GetCallerIdentity"]

    def answer(self, operation, reply):
        """`reply` is a reply, or a function of the parameters that gives one, or None to let moto answer."""
        self._answers[operation] = reply if callable(reply) else lambda params: reply

    def attach(self, client):
        client.meta.events.register("provide-client-params", self._record)
        client.meta.events.register("before-call", self._intercept)
        return client

    def _record(self, params, model, context, **_):
        context["params"] = dict(params)
        self.calls.append((model.name, context["params"]))

    def _intercept(self, model, context, **_):
        reply = self._answers.get(model.name, lambda params: None)(context["params"])
        if reply is None:
            return None
        return SimpleNamespace(status_code=400 if "Error" in reply else 200, raw=None), reply
