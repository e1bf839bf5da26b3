LoadBalancer: {}
TargetGroup: {}
Listener: {}
Rule: {}
