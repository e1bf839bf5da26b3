DBCluster: {}
DBInstance: {}
DBSubnetGroup: {}
