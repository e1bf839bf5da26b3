ScalableTarget: {}
ScalingPolicy: {}
