title: OpenSearch Service
client: opensearch
iam_prefix: es
types:
  Domain:
    title: OpenSearch domain
    keys:
      name: {label: Domain name, help: The name of the domain., read: item.DomainName}
    identifier_help: The domain's name or ARN.
    arn_pattern: 'es:domain/(?P<name>[\w-]+)'
    accepts: ['(?P<name>[\w-]+)']
    list: {call: ListDomainNames, result: DomainNames, refs: {name: item.DomainName}}
    get: {call: DescribeDomain, params: {DomainName: name}, result: DomainStatus, absent: [ResourceNotFoundException]}
    tags: {call: ListTags, params: {ARN: arn}, result: TagList, absent: [ResourceNotFoundException]}
    read:
      arn: item.ARN
      name: item.DomainName
      details:
        version: item.EngineVersion
        instanceType: item.ClusterConfig.InstanceType
        instances: item.ClusterConfig.InstanceCount
      skip: {deleting: item.Deleted}
    ack: {plural: domains, required: [name], spec_required: [name]}
    crossplane:
      group: opensearch
      kind: Domain
      plural: domains
      terraform: aws_opensearch_domain
      external_name: arn
      name_form: {help: The ARN of the domain., holds: arn}
      for_provider: {domainName: name}

  VPCEndpoint:
    title: OpenSearch VPC endpoint
    keys:
      vpcEndpointID:
        label: Endpoint ID
        help: The ID that AWS gave the endpoint.
        read: item.VpcEndpointId
        prefix: aos-
    identifier_help: The endpoint's ID.
    accepts: ['(?P<vpcEndpointID>aos-\w+)']
    list: {call: ListVpcEndpoints, result: VpcEndpointSummaryList, pages: {NextToken: NextToken}}
    read:
      name: item.VpcEndpointId
      details: {domain: item.DomainArn, status: item.Status}
      skip:
        deleting: item.Status == 'DELETING'
        foreign: item.VpcEndpointOwner != account
    ack:
      plural: vpcendpoints
      required: [vpcEndpointID]
      spec_required: [vpcOptions]
      status_identity: {vpcEndpointID: vpcEndpointID}
