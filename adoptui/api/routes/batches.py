from rest_framework.routers import SimpleRouter

from adoptui.api.views.batches import Batches

router = SimpleRouter()
router.register("batches", Batches)
