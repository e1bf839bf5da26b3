title: EMR on EKS
client: emr-containers
iam_prefix: emr-containers
types:
  VirtualCluster:
    title: EMR virtual cluster
    keys:
      id: {label: Virtual cluster ID, help: The ID of the virtual cluster., read: item.id}
    identifier_help: The virtual cluster's ID, name or ARN.
    arn_pattern: 'emr-containers:/virtualclusters/(?P<id>[0-9a-z]+)'
    accepts: ['(?P<id>[0-9a-z]+)']
    searchable: true
    list: {call: ListVirtualClusters, result: virtualClusters}
    read:
      arn: item.arn
      name: item.name
      tags: item.tags
      details: {eksCluster: item.containerProvider.id, state: item.state}
      skip: {deleting: "starts_with(item.state, 'TERMINAT')"}
    ack: {plural: virtualclusters, required: [id], spec_required: [containerProvider, name], status_identity: {id: id}}
    crossplane: {group: emrcontainers, kind: VirtualCluster, plural: virtualclusters, terraform: aws_emrcontainers_virtual_cluster, external_name: id}

  JobRun:
    title: EMR on EKS job run
    keys:
      id: {label: Job run ID, help: The ID of the job run., read: item.id}
      virtualClusterID: {label: Virtual cluster, help: The ID of its virtual cluster., read: item.virtualClusterId, refers_to: emrcontainers.VirtualCluster}
    identifier_help: The job run's ID, name or ARN.
    arn_pattern: 'emr-containers:/virtualclusters/(?P<virtualClusterID>[0-9a-z]+)/jobruns/(?P<id>[0-9a-z]+)'
    accepts: ['(?P<id>[0-9a-z]+)']
    searchable: true
    list: {call: ListJobRuns, each: virtualClusterID, params: {virtualClusterId: virtualClusterID}, result: jobRuns, absent: [ResourceNotFoundException]}
    read: {arn: item.arn, name: item.name, tags: item.tags, details: {state: item.state, release: item.releaseLabel}}
    ack: {plural: jobruns, required: [id, virtualClusterID], status_identity: {id: id}}
