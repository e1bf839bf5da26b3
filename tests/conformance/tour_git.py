"""The tour's steps for repositories, pull requests and plain values."""

from tests.support.waiting import eventually


def deliver_through_git(tour, url):
    call = tour.call
    for name in ("spare", "kept"):
        call("POST repositories/", name=name, url=url, forge="gitea")
    call("DELETE repositories/{name}/", "spare")
    call("GET repositories/{name}/", "kept")
    call("POST repositories/{name}/check/", "kept")
    call("PATCH clusters/{name}/", "sandbox", repository="kept", path="aws", file_template="{name}.yaml")
    batch = call("POST batches/", resources=[tour.queues["proposed"]["id"]], delivery="gitops", **tour.place)[
        "id"
    ]
    (pull,) = eventually(
        lambda: call("GET pull-requests/", query={"batch": batch})["results"], "the pull request"
    )
    (adoption,) = call("GET pull-requests/{id}/", pull["id"])["adoptions"]
    call("POST batches/{id}/plain/", batch, names=["LOG_LEVEL"])
    call("POST adoptions/{id}/plain/", adoption, names=["LOG_LEVEL"], plain=False)
    call("GET adoptions/{id}/redactions/", adoption)
    call("GET clusters/{name}/files/", "sandbox")
    call("GET repositories/")
    call("POST batches/{id}/cancel/", batch)
