from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "adoptui.access.admin_site.AdminSite"
