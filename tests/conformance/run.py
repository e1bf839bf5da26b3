"""The process in which Schemathesis runs. It prints each departure, and fails if there is one.

Schemathesis patches Hypothesis, and Hypothesis draws values from the source of whatever is imported. So
pytest imports none of this, and this imports nothing of adoptui.
"""

import json
import sys

from tests.conformance import cases
from tests.conformance.client import Client
from tests.conformance.tour import Tour

OWN_TOKEN = "DELETE /api/v1/tokens/1/"


def main(url, tokens, region, namespace, repository, seed, examples):
    client = Client(url, tokens["admin"])
    Tour(client, tokens["approver"], region, namespace, repository).run()
    assert client.unseen_successes() == [], f"Add to the tour: {client.unseen_successes()}"
    # Removals come last, so that the other operations have something to work on.
    for operation in sorted(client.operations, key=lambda operation: operation.method.lower() == "delete"):
        accepted = client.accepted[operation.label]
        for token in ("", tokens["viewer"]):
            client.send(operation.Case(**accepted), token)
        drawn = cases.generated(operation, seed, examples)
        mixed = [*cases.grafted(operation, accepted, drawn, seed), *cases.awkward(operation, accepted)]
        for case in [*drawn, *mixed, operation.Case(**accepted)]:
            if f"{case.method.upper()} {case.formatted_path}" != OWN_TOKEN:
                client.send(case)
    client.call("GET tokens/")  # a revoked token would have made all of the above pass
    print(f"{client.seen.total()} requests to {len(client.operations)} operations")
    print(*client.departures.values(), sep="\n")
    return bool(client.departures)


if __name__ == "__main__":
    sys.exit(main(**json.loads(sys.argv[1])))
