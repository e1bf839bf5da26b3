from django.urls import URLPattern, path

from adoptui.web.views import maps

urlpatterns: list[URLPattern] = [path("map/", maps.map_page, name="map")]
