from rest_framework.routers import SimpleRouter

from adoptui.api.views.repositories import PullRequests, Repositories

router = SimpleRouter()
router.register("repositories", Repositories)
router.register("pull-requests", PullRequests)
