from django.urls import include, path, re_path
from rest_framework.routers import SimpleRouter

from adoptui.api.routes import access, batches, owners, repositories, rules, stacks
from adoptui.api.views import docs, health
from adoptui.api.views.accounts import Accounts
from adoptui.api.views.adoptions import Adoptions
from adoptui.api.views.attachments import Attachments
from adoptui.api.views.audit import Events
from adoptui.api.views.base import NoSuchRoute
from adoptui.api.views.clusters import Clusters
from adoptui.api.views.drift import Drifts
from adoptui.api.views.imports import Imports
from adoptui.api.views.limits import Groups, Limits
from adoptui.api.views.metrics import Metrics
from adoptui.api.views.notifications import Notifications
from adoptui.api.views.resource_types import Types
from adoptui.api.views.resources import Resources
from adoptui.api.views.scans import Scans

router = SimpleRouter()
router.register("accounts", Accounts)
router.register("clusters", Clusters)
router.register("types", Types, basename="type")
router.register("scans", Scans)
router.register("resources", Resources)
router.register("adoptions", Adoptions)
router.register("attachments", Attachments)
router.register("drift", Drifts)
router.register("imports", Imports, basename="import")
router.register("notifications", Notifications)
router.register("groups", Groups)
router.register("limits", Limits)
router.register("audit", Events)

version_1 = [
    *access.router.urls,
    *batches.router.urls,
    *owners.router.urls,
    *repositories.router.urls,
    *rules.router.urls,
    *stacks.router.urls,
    *router.urls,
    path("schema/", docs.schema, name="schema"),
    path("docs/", docs.swagger, name="docs"),
    re_path("", NoSuchRoute.as_view(), name="no-such-route"),
]

urlpatterns = [
    path("api/v1/", include((version_1, "api"))),
    path("healthz", health.healthz, name="healthz"),
    path("readyz", health.readyz, name="readyz"),
    path("metrics", Metrics.as_view(), name="metrics"),
]
