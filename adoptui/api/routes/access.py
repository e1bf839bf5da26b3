from rest_framework.routers import SimpleRouter

from adoptui.api.views.tokens import Tokens

router = SimpleRouter()
router.register("tokens", Tokens, basename="token")
