from rest_framework.routers import SimpleRouter

from adoptui.api.views.rules import Rules

router = SimpleRouter()
router.register("rules", Rules)
