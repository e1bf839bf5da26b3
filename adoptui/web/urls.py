from django.urls import path, register_converter
from django.urls.converters import StringConverter

from adoptui.adoptions import actions, approvals
from adoptui.adoptions.delivery import switching
from adoptui.adoptions.promotion.services import demote, refresh
from adoptui.audit.registration import NAME
from adoptui.clusters.models import Cluster
from adoptui.inventory.models import Account
from adoptui.web.routes import (
    access,
    attachments,
    batches,
    drift,
    maps,
    owners,
    repositories,
    rules,
    scans,
    stacks,
)
from adoptui.web.views import (
    adopt,
    adoptions,
    checks,
    connections,
    exports,
    imports,
    inventory,
    limits,
    lint,
    notifications,
    organizations,
    overview,
    promotion,
    sessions,
)


class ConnectionName(StringConverter):
    regex = NAME.pattern


register_converter(ConnectionName, "connection")

app_name = "web"
urlpatterns = [
    *access.urlpatterns,
    *attachments.urlpatterns,
    *batches.urlpatterns,
    *drift.urlpatterns,
    *maps.urlpatterns,
    *owners.urlpatterns,
    *repositories.urlpatterns,
    *rules.urlpatterns,
    *scans.urlpatterns,
    *stacks.urlpatterns,
    path("", overview.overview, name="overview"),
    path("login/", sessions.SignIn.as_view(), name="sign-in"),
    path("logout/", sessions.SignOut.as_view(), name="sign-out"),
    path("password/", sessions.ChangePassword.as_view(), name="password"),
    path("connections/", connections.connections, name="connections"),
    path("accounts/new/", connections.add_account, name="add-account"),
    path("accounts/organization/", organizations.add_organization, name="add-organization"),
    path("accounts/check/", checks.check_profile, name="check-profile"),
    path("accounts/<connection:name>/edit/", connections.edit_account, name="edit-account"),
    path("accounts/<connection:name>/check/", checks.check_account, name="check-account"),
    path("accounts/<connection:name>/remove/", connections.remove, {"model": Account}, name="remove-account"),
    path("clusters/new/", connections.add_cluster, name="add-cluster"),
    path("clusters/check/", checks.check_context, name="check-context"),
    path("clusters/<connection:name>/edit/", connections.edit_cluster, name="edit-cluster"),
    path("clusters/<connection:name>/check/", checks.check_cluster, name="check-cluster"),
    path("clusters/<connection:name>/export/", exports.cluster_export, name="cluster-export"),
    path("clusters/<connection:name>/remove/", connections.remove, {"model": Cluster}, name="remove-cluster"),
    path("resources/", inventory.resource_list, name="resources"),
    path("resources/<int:pk>/", inventory.resource_detail, name="resource"),
    path("resources/<int:pk>/read/", inventory.read_settings, name="read-settings"),
    path("lint/", lint.lint, name="lint"),
    path("adoptions/", adoptions.adoption_list, name="adoptions"),
    path("adoptions/new/", adopt.adopt, name="adopt"),
    path("adoptions/<uuid:pk>/", adoptions.adoption_detail, name="adoption"),
    path("adoptions/<uuid:pk>/manifest.yaml", adoptions.download_manifest, name="manifest"),
    path("adoptions/<uuid:pk>/evidence/", adoptions.report, name="report"),
    path("adoptions/<uuid:pk>/retry/", adoptions.act, {"action": actions.retry}, name="retry"),
    path("adoptions/<uuid:pk>/cancel/", adoptions.act, {"action": actions.cancel}, name="cancel"),
    path("adoptions/<uuid:pk>/release/", adoptions.act, {"action": actions.release}, name="release"),
    path("adoptions/<uuid:pk>/export/", adoptions.export, name="export"),
    path(
        "adoptions/<uuid:pk>/approve/",
        adoptions.act,
        {"action": approvals.approve, "texts": ("digest",)},
        name="approve",
    ),
    path(
        "adoptions/<uuid:pk>/delivery/",
        adoptions.act,
        {"action": switching.switch, "texts": ("delivery",)},
        name="delivery",
    ),
    path(
        "adoptions/<uuid:pk>/reject/",
        adoptions.act,
        {"action": approvals.reject, "texts": ("reason", "digest")},
        name="reject",
    ),
    path("adoptions/<uuid:pk>/promotion/", promotion.plan, name="promotion"),
    path("adoptions/<uuid:pk>/promote/", promotion.promote, name="promote"),
    path("adoptions/<uuid:pk>/demote/", adoptions.act, {"action": demote}, name="demote"),
    path("adoptions/<uuid:pk>/refresh/", adoptions.act, {"action": refresh}, name="refresh"),
    path("imports/new/", imports.new_import, name="import"),
    path("notifications/", notifications.page, name="notifications"),
    path("limits/", limits.page, name="limits"),
    path("limits/new/", limits.add_limit, name="add-limit"),
    path("limits/<int:pk>/remove/", limits.remove_limit, name="remove-limit"),
    path("limits/groups/", limits.add_group, name="save-group"),
    path("limits/groups/<connection:name>/members/", limits.set_members, name="group-members"),
    path("limits/groups/<connection:name>/remove/", limits.remove_group, name="remove-group"),
]
