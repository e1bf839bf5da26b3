VirtualCluster: {}
JobRun: {}
