title: ECS
client: ecs
iam_prefix: ecs
types:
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
        read: cluster
        refers_to: ecs.Cluster
    identifier_help: The service's name, cluster/service, or its ARN.
    arn_pattern: 'ecs:service/((?P<cluster>[^/]+)/)?(?P<name>[^/]+)'
    accepts: ['((?P<cluster>[^/]+)/)?(?P<name>[^/]+)']
    list:
      call: ListServices
      each: cluster
      params: {cluster: cluster}
      result: serviceArns
      refs: {name: item}
      absent: [ClusterNotFoundException]
    get:
      call: DescribeServices
      params: {cluster: cluster, services: '[name]', include: '[`"TAGS"`]'}
      result: services[0]
      absent: [ClusterNotFoundException]
    read:
      arn: item.serviceArn
      name: item.serviceName
      tags: item.tags
      details: {launchType: item.launchType, taskDefinition: item.taskDefinition}
      skip: item.status != 'ACTIVE'
    ack: {plural: services, required: [name], spec_required: [name]}
    crossplane:
      group: ecs
      kind: Service
      plural: services
      external_name: name
      for_provider: {cluster: cluster}
      separator: /
