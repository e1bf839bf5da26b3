from django.urls import path

from adoptui.api import health

urlpatterns = [path("healthz", health.healthz)]
