from rest_framework.routers import SimpleRouter

from adoptui.api.views.owners import OwnerReadings, TerraformStates

router = SimpleRouter()
router.register("terraform-states", TerraformStates, basename="terraform-state")
router.register("owner-readings", OwnerReadings, basename="owner-reading")
