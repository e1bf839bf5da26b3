from typing import Any

from django.contrib.auth.models import Group

from adoptui.access.models import ANYWHERE, User
from adoptui.clusters.models import Cluster
from adoptui.core.problems import Problem
from adoptui.web.forms.base import CodeInput, ServiceForm, Text, Words


class LimitForm(ServiceForm):
    holder = Text("User or group", required=True)
    cluster = Text("Cluster", required=True)
    namespaces = Words(
        "Namespaces",
        "Separated by commas; * stands for any text. Leave it empty for the whole cluster.",
        widget=CodeInput("checkout, team-*"),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        groups = {f"group:{group}": group.name for group in Group.objects.order_by("name")}
        users = {f"user:{user}": user.username for user in User.objects.order_by("username")}
        self.offer("holder", {"": "Choose", **({"Groups": groups} if groups else {}), "Users": users})
        clusters = {name: name for name in Cluster.objects.values_list("name", flat=True)}
        self.offer("cluster", {**(clusters or {"": "Choose"}), ANYWHERE: "Anywhere"})

    def field_for(self, problem: Problem) -> str | None:
        return "holder" if problem.field in ("user", "group") else super().field_for(problem)

    def arguments(self) -> dict[str, Any]:
        """Raises Refused."""
        kind, _, name = self.cleaned_data["holder"].partition(":")
        cluster = self.cleaned_data["cluster"]
        return {
            "group" if kind == "group" else "user": name,
            "cluster": None if cluster == ANYWHERE else Cluster.named(cluster),
            "namespaces": self.cleaned_data["namespaces"],
        }


class MembersForm(ServiceForm):
    members = Words("Members", "User names, separated by commas.")


class GroupForm(MembersForm):
    name = Text("Name", required=True)

    field_order = ["name", "members"]
