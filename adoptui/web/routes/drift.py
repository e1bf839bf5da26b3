from django.urls import URLPattern, path

from adoptui.adoptions.drift import services
from adoptui.web.views import drift

urlpatterns: list[URLPattern] = [
    path("drift/", drift.drift_list, name="drift"),
    path("drift/<int:pk>/accept/", drift.settle, {"action": services.accept}, name="accept-drift"),
    path("drift/<int:pk>/ignore/", drift.settle, {"action": services.ignore}, name="ignore-drift"),
    path("adoptions/<uuid:pk>/unignore/", drift.unignore, name="unignore"),
]
