Cluster: {}
ACL: {}
User: {}
ParameterGroup: {}
SubnetGroup: {}
Snapshot: {}
