from django.urls import URLPattern, path

from adoptui.adoptions import actions
from adoptui.web.views import adoptions, attachments

urlpatterns: list[URLPattern] = [
    path("attachments/new/", attachments.start, name="attach"),
    path("attachments/<uuid:pk>/", attachments.detail, name="attachment"),
    path("attachments/<uuid:pk>/confirm/", attachments.confirm, name="confirm-attachment"),
    path("adoptions/<uuid:pk>/detach/", adoptions.act, {"action": actions.detach}, name="detach"),
]
