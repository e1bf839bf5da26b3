title: ECS
client: ecs
iam_prefix: ecs
types:
  Cluster:
    title: ECS cluster
    keys:
      name:
        label: Cluster name
        help: The name of the ECS cluster.
        read: item.clusterName
    identifier_help: The cluster's name or ARN.
    arn_pattern: 'ecs:cluster/(?P<name>[\w-]+)'
    accepts: ['(?P<name>[\w-]+)']
    list:
      call: ListClusters
      result: clusterArns
      refs: {name: "after_last(item, '/')"}
    get:
      call: DescribeClusters
      params: {clusters: '[name]', include: "['TAGS']"}
      result: clusters[0]
      absent: [ClusterNotFoundException]
    read:
      arn: item.clusterArn
      name: item.clusterName
      tags: item.tags
      details: {status: item.status}
      skip: {inactive: "contains(['INACTIVE', 'DEPROVISIONING'], item.status)"}
    ack: {plural: clusters, required: [name], spec_required: []}
    crossplane: {group: ecs, kind: Cluster, plural: clusters, terraform: aws_ecs_cluster, external_name: name, terraform_id: arn, separator: /}

  Service:
    title: ECS service
    keys:
      name:
        label: Service name
        help: The name of the service within its cluster.
        read: item.serviceName
      cluster:
        label: ECS cluster
        help: The ECS cluster that runs the service. Without it, ACK looks in the cluster named "default".
        read: after_last(item.clusterArn, '/')
        refers_to: ecs.Cluster
    identifier_help: The service's name, cluster/service, or its ARN.
    arn_pattern: 'ecs:service/((?P<cluster>[\w-]+)/)?(?P<name>[\w-]+)'
    accepts: ['((?P<cluster>[\w-]+)/)?(?P<name>[\w-]+)']
    list:
      call: ListServices
      each: cluster
      params: {cluster: cluster, maxResults: '`100`'}
      result: serviceArns
      refs: {name: "after_last(item, '/')"}
      absent: [ClusterNotFoundException]
    get:
      call: DescribeServices
      params: {cluster: cluster, services: '[name]', include: "['TAGS']"}
      result: services[0]
      absent: [ClusterNotFoundException]
    read:
      arn: item.serviceArn
      name: item.serviceName
      tags: item.tags
      details: {launchType: item.launchType, taskDefinition: item.taskDefinition}
      skip: {inactive: item.status != 'ACTIVE'}
    ack: {plural: services, required: [name], narrowing: [cluster], name_or_arn: [cluster], spec_required: [name]}
    crossplane:
      group: ecs
      kind: Service
      plural: services
      terraform: aws_ecs_service
      external_name: name
      for_provider: {cluster: cluster}
      separator: /

  TaskDefinition:
    title: ECS task definition
    keys:
      family:
        label: Family
        help: The task definition's family. All its revisions count as one resource.
        read: item.taskDefinition.family
    identifier_help: The family, family:revision, or an ARN. The latest active revision is the one adopted.
    arn_pattern: 'ecs:task-definition/(?P<family>[\w-]+)(:\d+)?'
    arn_suffix: ':\d+$'
    accepts: ['(?P<family>[\w-]+)(:\d+)?']
    list:
      call: ListTaskDefinitionFamilies
      params: {status: "'ACTIVE'"}
      result: families
      refs: {family: item}
    get:
      call: DescribeTaskDefinition
      params: {taskDefinition: family, include: "['TAGS']"}
      result: '@'
      absent: ['ClientException: Unable to describe task definition']  # a family with no active revision
    read:
      arn: item.taskDefinition.taskDefinitionArn
      name: item.taskDefinition.family
      tags: item.tags
      details:
        revision: item.taskDefinition.revision
        cpu: item.taskDefinition.cpu
        memory: item.taskDefinition.memory
      skip: {inactive: item.taskDefinition.status != 'ACTIVE'}
    ack:
      plural: taskdefinitions
      required: [family]
      spec_required: [containerDefinitions, family]
      caution: >-
        ACK binds the family's latest revision, and copies its plain-text environment variables into the
        custom resource, where anyone who can read the namespace sees them.
    crossplane:
      group: ecs
      kind: TaskDefinition
      plural: taskdefinitions
      terraform: aws_ecs_task_definition
      external_name: arn  # the provider's first read works only from a full ARN
      terraform_id: family
      name_form: {holds: arn, help: Give the ARN of a revision of the task definition.}
      for_provider: {family: family}
      caution: >-
        Crossplane observes the revision that is latest now, and copies its plain-text environment variables
        into the resource's status.
