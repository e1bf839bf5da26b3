AutoScalingGroup: {}
