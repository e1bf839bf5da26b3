Cluster: {}
Service: {}
TaskDefinition: {}
