from rest_framework.routers import SimpleRouter

from adoptui.api.views.batches import Batches
from adoptui.api.views.plans import Plans

router = SimpleRouter()
router.register("batches", Batches)
router.register("plans", Plans, basename="plan")
