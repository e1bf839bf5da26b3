ScalableTarget:
  volatile: [PredictedCapacity]
ScalingPolicy:
  volatile: [Alarms]  # AWS replaces those of target tracking by itself, and those of step scaling use the policy
