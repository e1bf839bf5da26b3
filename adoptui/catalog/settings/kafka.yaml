Cluster: {}
ServerlessCluster: {}
Configuration: {}
VPCConnection: {}
