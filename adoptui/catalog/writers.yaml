# Fields that something other than the controller often writes, and what that is.
ack:apigateway.Stage: {deploymentID: a deployment pipeline}
ack:apigatewayv2.Stage: {deploymentID: a deployment pipeline}
ack:applicationautoscaling.ScalableTarget: {maxCapacity: a scheduled action, minCapacity: a scheduled action}
ack:autoscaling.AutoScalingGroup: {desiredCapacity: an autoscaler}
ack:documentdb.DBCluster: {engineVersion: an automatic upgrade}
ack:dynamodb.Table: {globalSecondaryIndexes.provisionedThroughput: an autoscaler, provisionedThroughput: an autoscaler}
ack:ec2.ManagedPrefixList: {entries: a job that keeps the addresses current}
ack:ec2.RouteTable: {routes: 'a NAT failover, a VPC endpoint or Kubernetes'}
ack:ec2.SecurityGroup: {ingressRules: 'a load balancer controller, EKS or EMR'}
ack:ecs.Service: {desiredCount: an autoscaler, taskDefinition: a deployment pipeline}
ack:ecs.TaskDefinition: {containerDefinitions: a deployment pipeline}
ack:eks.Cluster: {version: an automatic upgrade}
ack:eks.Nodegroup: {scalingConfig.desiredSize: an autoscaler}
ack:elasticache.CacheCluster: {engineVersion: an automatic upgrade}
ack:elasticache.ReplicationGroup: {engineVersion: an automatic upgrade, numNodeGroups: an autoscaler, replicasPerNodeGroup: an
    autoscaler}
ack:elbv2.Listener: {defaultActions: a blue/green deployment}
ack:elbv2.Rule: {actions: a blue/green deployment}
ack:elbv2.TargetGroup: {targets: 'ECS, Auto Scaling or a load balancer controller'}
ack:kafka.Cluster: {brokerNodeGroupInfo.storageInfo: an autoscaler}
ack:keyspaces.Table: {capacitySpecification: an autoscaler}
ack:kinesis.Stream: {shardCount: an autoscaler}
ack:lambda.Alias: {functionVersion: a deployment pipeline, routingConfig: a deployment pipeline}
ack:lambda.Function: {code: a deployment pipeline}
ack:memorydb.Cluster: {engineVersion: an automatic upgrade}
ack:mq.Broker: {engineVersion: an automatic upgrade}
ack:rds.DBCluster: {engineVersion: an automatic upgrade}
ack:rds.DBInstance: {allocatedStorage: storage autoscaling, engineVersion: an automatic upgrade}
ack:route53.RecordSet: {resourceRecords: external-dns or a failover job}
ack:sagemaker.Endpoint: {endpointConfigName: a deployment pipeline}
ack:sagemaker.InferenceComponent: {runtimeConfig.copyCount: an autoscaler}
ack:secretsmanager.Secret: {secretString: rotation}
ack:ssm.Parameter: {value: a deployment pipeline}
ack:wafv2.IPSet: {addresses: a job that keeps the addresses current}
crossplane:apigateway.Stage: {deploymentId: a deployment pipeline}
crossplane:apigatewayv2.Stage: {deploymentId: a deployment pipeline}
crossplane:appautoscaling.Target: {maxCapacity: a scheduled action, minCapacity: a scheduled action}
crossplane:autoscaling.AutoscalingGroup: {desiredCapacity: an autoscaler}
crossplane:docdb.Cluster: {engineVersion: an automatic upgrade}
crossplane:dynamodb.Table: {globalSecondaryIndex: an autoscaler, readCapacity: an autoscaler, writeCapacity: an
    autoscaler}
crossplane:ecs.Service: {desiredCount: an autoscaler, taskDefinition: a deployment pipeline}
crossplane:ecs.TaskDefinition: {containerDefinitions: a deployment pipeline}
crossplane:eks.Cluster: {version: an automatic upgrade}
crossplane:eks.NodeGroup: {scalingConfig.desiredSize: an autoscaler}
crossplane:elasticache.Cluster: {engineVersion: an automatic upgrade}
crossplane:elasticache.ReplicationGroup: {engineVersion: an automatic upgrade, numNodeGroups: an autoscaler, replicasPerNodeGroup: an
    autoscaler}
crossplane:elbv2.LBListener: {defaultAction: a blue/green deployment}
crossplane:elbv2.LBListenerRule: {action: a blue/green deployment}
crossplane:kafka.Cluster: {brokerNodeGroupInfo.storageInfo: an autoscaler}
crossplane:keyspaces.Table: {capacitySpecification: an autoscaler}
crossplane:kinesis.Stream: {shardCount: an autoscaler}
crossplane:lambda.Alias: {functionVersion: a deployment pipeline, routingConfig: a deployment pipeline}
crossplane:lambda.Function: {imageUri: a deployment pipeline}
crossplane:memorydb.Cluster: {engineVersion: an automatic upgrade}
crossplane:mq.Broker: {engineVersion: an automatic upgrade}
crossplane:rds.Cluster: {engineVersion: an automatic upgrade}
crossplane:rds.ClusterInstance: {engineVersion: an automatic upgrade}
crossplane:rds.Instance: {allocatedStorage: storage autoscaling, engineVersion: an automatic upgrade}
crossplane:route53.Record: {records: external-dns or a failover job}
crossplane:sagemaker.Endpoint: {endpointConfigName: a deployment pipeline}
crossplane:wafv2.IPSet: {addresses: a job that keeps the addresses current}
