# By type, what else writes its fields, and when its promotion is refused. hazards.py has the format.
# The entries are model-written, from the controllers' source and from what each service is known to do.
# ACK cannot ignore a field inside a list, so its paths end at the list.

apigateway.Stage: &stage
  writers:
    - {who: &pipeline a deployment pipeline, ack: [deploymentID], crossplane: [deploymentId]}

apigatewayv2.Stage: *stage

applicationautoscaling.ScalableTarget:
  writers:
    - who: a scheduled action
      ack: [minCapacity, maxCapacity]
      crossplane: [minCapacity, maxCapacity]
      sign:
        reads:
          - client: application-autoscaling
            call: DescribeScheduledActions
            params: {ServiceNamespace: serviceNamespace, ResourceId: resourceID}
            each: ScheduledActions
        when: found.ResourceId == resourceID && found.ScalableDimension == scalableDimension

autoscaling.AutoScalingGroup:
  writers:
    - who: a scaling policy
      ack: [desiredCapacity]
      crossplane: [desiredCapacity]
      sign:
        reads:
          - {client: autoscaling, call: DescribePolicies, params: {AutoScalingGroupName: name}, each: ScalingPolicies}
    - who: the Cluster Autoscaler
      ack: [desiredCapacity]
      crossplane: [desiredCapacity]
      sign: {when: "keys(tags)[?starts_with(@, 'k8s.io/cluster-autoscaler/')]"}
    - who: a scheduled action
      ack: [desiredCapacity, minSize, maxSize]
      crossplane: [desiredCapacity, minSize, maxSize]
      sign:
        reads:
          - client: autoscaling
            call: DescribeScheduledActions
            params: {AutoScalingGroupName: name}
            each: ScheduledUpdateGroupActions

bedrockagentcorecontrol.WorkloadIdentity:
  refusals:
    - &agentcore
      controllers: [ack, crossplane]
      message: AgentCore made this identity for a runtime or gateway, and manages it itself. Release it.
      sign:
        reads:
          - &runtimes
            client: bedrock-agentcore-control
            iam_prefix: bedrock-agentcore
            call: ListAgentRuntimes
            each: agentRuntimes[].agentRuntimeId
        when: found == name
    - <<: *agentcore
      sign:
        reads: [{<<: *runtimes, call: ListGateways, each: "items[].gatewayId"}]
        when: found == name

documentdb.DBCluster: &engine
  writers:
    - &upgrade {who: an automatic upgrade, ack: [engineVersion], crossplane: [engineVersion]}
  refusals:
    - &pending
      code: pending_changes
      controllers: [ack, crossplane]
      message: >-
        AWS holds changes to it for the next maintenance window. ACK's first write would start them at once,
        and either controller would undo them afterwards. Apply or cancel them, then promote.
      sign: {when: "has_value(described.PendingModifiedValues)"}

documentdb.DBInstance:
  refusals: [*pending]

dynamodb.Table:
  writers:
    - who: &scaler an autoscaler
      ack: [provisionedThroughput]
      crossplane: [readCapacity, writeCapacity]
      sign:
        reads:
          - &dynamodb_targets
            client: application-autoscaling
            call: DescribeScalableTargets
            params: {ServiceNamespace: "'dynamodb'"}
            each: ScalableTargets[].ResourceId
        when: found == concat('table/', tableName)
    - who: *scaler
      ack: [globalSecondaryIndexes]
      crossplane: [globalSecondaryIndex]
      sign:
        reads: [*dynamodb_targets]
        when: starts_with(found, concat('table/', tableName, '/index/'))

ec2.ManagedPrefixList:
  writers:
    - {who: &feed a job that keeps the addresses current, ack: [entries]}

ec2.RouteTable:
  writers:
    - {who: a NAT failover or Kubernetes, ack: [routes]}

ec2.SecurityGroup:
  writers:
    - who: a load balancer controller
      ack: [ingressRules]
      sign:
        when: >-
          described.IpPermissions[].[UserIdGroupPairs, IpRanges][][].Description
          | [?starts_with(@, 'elbv2.k8s.aws/') || starts_with(@, 'kubernetes.io/rule/')]

ecs.Service:
  writers:
    - who: *scaler
      ack: [desiredCount]
      crossplane: [desiredCount]
      sign:
        reads:
          - client: application-autoscaling
            call: DescribeScalableTargets
            params: {ServiceNamespace: "'ecs'"}
            each: ScalableTargets[].ResourceId
        when: found == concat('service/', after_last(cluster, '/'), '/', name)
    - {who: *pipeline, ack: [taskDefinition], crossplane: [taskDefinition]}

ecs.TaskDefinition:
  refusals:
    - message: >-
        ACK registers a new revision for every update, even to add its own tags, and may leave the present
        tags off it. Keep observing it, or adopt it with Crossplane.

eks.Cluster:
  writers:
    - {who: an automatic upgrade, ack: [version], crossplane: [version]}

eks.Nodegroup:
  writers:
    - {who: *scaler, ack: [scalingConfig.desiredSize], crossplane: [scalingConfig.desiredSize]}

elasticache.CacheCluster: *engine

elasticache.ReplicationGroup:
  writers:
    - *upgrade
    - who: *scaler
      ack: [numNodeGroups, replicasPerNodeGroup]
      crossplane: [numNodeGroups, replicasPerNodeGroup]
      sign:
        reads:
          - client: application-autoscaling
            call: DescribeScalableTargets
            params: {ServiceNamespace: "'elasticache'"}
            each: ScalableTargets[].ResourceId
        when: found == concat('replication-group/', replicationGroupID)
  refusals:
    - *pending
    - <<: *pending  # a new node type or version waits on the group's members
      sign:
        reads: [{client: elasticache, call: DescribeCacheClusters, each: CacheClusters}]
        when: found.ReplicationGroupId == replicationGroupID && has_value(found.PendingModifiedValues)

elbv2.Listener:
  ack_ignores_tags: true
  writers:
    - {who: &shift a blue/green deployment, ack: [defaultActions], crossplane: [defaultAction]}

elbv2.Rule:
  ack_ignores_tags: true
  writers:
    - {who: *shift, ack: [actions], crossplane: [action]}

elbv2.TargetGroup:
  ack_ignores_tags: true
  writers:
    - who: an ECS service
      ack: [targets]
      sign:
        reads:
          - {client: ecs, call: ListClusters, each: clusterArns, named: cluster}
          - client: ecs
            call: ListServices  # a page has ten, which is the most that the next call takes
            params: {cluster: cluster, maxResults: "`10`"}
            each: "[serviceArns] | [?@]"
            named: services
          - client: ecs
            call: DescribeServices
            params: {cluster: cluster, services: services}
            each: "services[].[loadBalancers, taskSets[].loadBalancers[]][][].targetGroupArn"
        when: found == arn
    - who: an Auto Scaling group
      ack: [targets]
      sign:
        reads: [{client: autoscaling, call: DescribeAutoScalingGroups, each: "AutoScalingGroups[].TargetGroupARNs[]"}]
        when: found == arn
    - {who: a TargetGroupBinding in a cluster, ack: [targets]}

iam.Group: &policies
  ack_enforces_names: [inlinePolicies, policies]

iam.Role: *policies

iam.User: *policies

kafka.Cluster:
  writers:
    - {who: *scaler, ack: [brokerNodeGroupInfo.storageInfo], crossplane: [brokerNodeGroupInfo.storageInfo]}

keyspaces.Table:
  writers:
    - who: *scaler
      ack: [capacitySpecification]
      crossplane: [capacitySpecification]
      sign:
        reads:
          - client: application-autoscaling
            call: DescribeScalableTargets
            params: {ServiceNamespace: "'cassandra'"}
            each: ScalableTargets[].ResourceId
        when: found == concat('keyspace/', keyspaceName, '/table/', tableName)

kinesis.Stream:
  writers:
    - {who: *scaler, ack: [shardCount], crossplane: [shardCount]}

lambda.Alias:
  writers:
    - {who: *pipeline, ack: [functionVersion, routingConfig], crossplane: [functionVersion, routingConfig]}

lambda.Function:
  writers:
    - {who: *pipeline, ack: [code], crossplane: [imageUri]}

memorydb.Cluster:
  writers: [*upgrade]
  refusals:
    - <<: *pending
      sign: {when: "has_value(described.PendingUpdates.[Resharding, ACLs])"}

mq.Broker:
  writers: [*upgrade]

rds.DBCluster: *engine

rds.DBInstance:
  writers:
    - *upgrade
    # AWS never shrinks storage, so a controller that tries only fails.
    - {who: storage autoscaling, ack: [allocatedStorage], crossplane: [allocatedStorage]}
  refusals: [*pending]

rds.DBProxy:
  ack_ignores_tags: true

route53.RecordSet:
  writers:
    - {who: a failover job, ack: [resourceRecords], crossplane: [records]}

sagemaker.Endpoint:
  writers:
    - {who: *pipeline, ack: [endpointConfigName], crossplane: [endpointConfigName]}

sagemaker.InferenceComponent:
  writers:
    - who: *scaler
      ack: [runtimeConfig.copyCount]
      sign:
        reads:
          - client: application-autoscaling
            call: DescribeScalableTargets
            params: {ServiceNamespace: "'sagemaker'"}
            each: ScalableTargets[].ResourceId
        when: found == concat('inference-component/', inferenceComponentName)

sagemaker.Pipeline:
  refusals:
    - message: >-
        ACK fills pipelineName with the start of the pipeline's ARN, so it would manage the wrong
        name. Keep observing it.

ssm.Parameter:
  writers:
    - {who: *pipeline, ack: [value]}

wafv2.IPSet:
  writers:
    - {who: *feed, ack: [addresses], crossplane: [addresses]}
