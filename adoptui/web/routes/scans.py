from django.urls import URLPattern, path

from adoptui.web.views import scans

urlpatterns: list[URLPattern] = [
    path("scans/", scans.scan_list, name="scans"),
    path("scans/new/", scans.new_scan, name="new-scan"),
    path("scans/<int:pk>/", scans.scan_detail, name="scan"),
    path("scans/<int:pk>/cancel/", scans.cancel, name="cancel-scan"),
]
