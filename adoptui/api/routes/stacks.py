from rest_framework.routers import SimpleRouter

from adoptui.api.views import stacks

router = SimpleRouter()
router.register("terraform-states", stacks.StateBoards, basename="state-board")
router.register("batches", stacks.BatchBoards, basename="batch-board")
router.register("cloudformation-stacks", stacks.CloudFormationStacks, basename="cloudformation-stack")
router.register("state-backends", stacks.StateBackends, basename="state-backend")
router.register("progress", stacks.Progress, basename="progress")
