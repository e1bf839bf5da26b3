"""The adoptions that a command is about: those of a batch, or of a cluster."""

from dataclasses import dataclass
from urllib.parse import quote

from adoptui.client.server import Json, NotFound, Server
from adoptui.core.problems import Problem

ENDED = ("cancelled", "released")


@dataclass(frozen=True)
class Scope:
    server: Server
    batch: str | None = None
    cluster: str | None = None

    @property
    def query(self) -> dict[str, str | None]:
        return {"batch": self.batch} if self.batch else {"cluster": self.cluster}

    @property
    def path(self) -> str:
        return f"batches/{self.batch}/" if self.batch else f"clusters/{quote(self.cluster or '', safe='')}/"

    def read(self) -> Json:
        """The batch or the cluster. To a list, a mistyped name would only look like nothing being wrong."""
        try:
            return self.server.get(self.path)
        except NotFound:
            [(kind, name)] = self.query.items()
            message = f'{self.server.url} has no {kind} "{name}".'
            raise NotFound(Problem("not_found", f"--{kind}", message)) from None

    def adoptions(self) -> list[Json]:
        """A cluster's leave out those that have ended."""
        found = self.server.all("adoptions/", **self.query)
        return found if self.batch else [adoption for adoption in found if adoption["state"] not in ENDED]

    def whole_plan(self, plan: Json) -> Json:
        """A batch's promotion plan, with what its reply had no room for."""
        counts = plan["counts"]
        return plan | {
            "items": self.whole(plan["items"], counts["done"], "promotion/items/"),
            "left": self.whole(plan["left"], counts["left"], "promotion/left/"),
        }

    def whole(self, first: list[Json], count: int, route: str) -> list[Json]:
        return first if len(first) >= count else self.server.all(self.path + route)

    def handovers(self, adoptions: list[Json]) -> list[Json]:
        """The evidence of each that was promoted, or is about to be."""
        ids = {adoption["id"] for adoption in adoptions}
        batches = sorted({adoption["batch"] for adoption in adoptions if adoption["batch"]})
        found = [it for batch in batches for it in self.server.get(f"batches/{batch}/evidence/")["adoptions"]]
        for adoption in adoptions:
            if not adoption["batch"]:
                evidence = self.server.get(f"adoptions/{adoption['id']}/evidence/")
                if evidence["verdict"] != "pending" or evidence["requested_by"]:
                    found.append(evidence)
        return [evidence for evidence in found if evidence["adoption"] in ids]
