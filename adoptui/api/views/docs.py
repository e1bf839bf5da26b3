"""The OpenAPI document, and the page that browses it."""

from django.views.generic import TemplateView
from drf_spectacular.renderers import OpenApiJsonRenderer, OpenApiJsonRenderer2, OpenApiYamlRenderer
from drf_spectacular.views import SpectacularAPIView

schema = SpectacularAPIView.as_view(
    renderer_classes=[OpenApiJsonRenderer2, OpenApiJsonRenderer, OpenApiYamlRenderer]
)
# A plain Django view, so that a browser without a session is sent to sign in.
swagger = TemplateView.as_view(template_name="api/docs.html")
