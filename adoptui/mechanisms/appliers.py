"""Recognises an object that a GitOps tool applies, and would therefore put back after a direct change."""

from adoptui.mechanisms.kinds import KubeObject, annotations_of, labels_of

# The labels, annotations and field managers that each tool leaves on what it applies.
MARKS = {
    "Flux": {
        "kustomize.toolkit.fluxcd.io/name",
        "helm.toolkit.fluxcd.io/name",
        "kustomize-controller",
        "helm-controller",
    },
    "Argo CD": {"argocd.argoproj.io/tracking-id", "argocd.argoproj.io/instance", "argocd-controller"},
    "Helm": {"meta.helm.sh/release-name"},
}


def applier_of(obj: KubeObject) -> str:
    """The tool's name, or nothing."""
    managers = (entry.get("manager") for entry in obj["metadata"].get("managedFields") or ())
    found = {*labels_of(obj), *annotations_of(obj), *managers}
    return next((tool for tool, marks in MARKS.items() if marks & found), "")
