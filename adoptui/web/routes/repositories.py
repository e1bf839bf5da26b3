from django.urls import URLPattern, path

from adoptui.web.views import plain, repositories

urlpatterns: list[URLPattern] = [
    path("pull-requests/", repositories.pull_requests, name="pull-requests"),
    path("repositories/new/", repositories.add, name="add-repository"),
    path("repositories/<int:pk>/check/", repositories.check, name="check-repository"),
    path("repositories/<int:pk>/remove/", repositories.remove, name="remove-repository"),
    path("adoptions/<uuid:pk>/redactions/", plain.of_adoption, name="redactions"),
    path("batches/<uuid:pk>/redactions/", plain.of_batch, name="batch-redactions"),
]
