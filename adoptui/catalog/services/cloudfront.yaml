title: CloudFront
client: cloudfront
iam_prefix: cloudfront
types:
  Distribution:
    title: CloudFront distribution
    scope: global
    partitions: [aws, aws-cn]
    keys:
      id: {label: Distribution ID, help: The ID that AWS gave the distribution., read: item.Id}
    identifier_help: The distribution's ID, ARN, or any of its domain names.
    arn_pattern: 'cloudfront:distribution/(?P<id>[\w-]+)'
    accepts: ['(?P<id>[A-Z0-9]+)']
    searchable: true
    list: {call: ListDistributions, result: DistributionList.Items}
    tags: &tags {call: ListTagsForResource, params: {Resource: arn}, result: Tags.Items, absent: [NoSuchResource]}
    read:
      arn: item.ARN
      name: sort(item.Aliases.Items || `[]`)[0] || item.DomainName
      aliases: [item.DomainName, item.Aliases.Items]
      details: {domainName: item.DomainName, enabled: item.Enabled, status: item.Status}
    ack:
      plural: distributions
      required: [id]
      spec_required: [distributionConfig]
      status_identity: {id: id}
      caution: >-
        ACK copies the custom headers that are sent to origins, which often hold a shared secret, into the
        custom resource.
    crossplane:
      group: cloudfront
      kind: Distribution
      plural: distributions
      terraform: aws_cloudfront_distribution
      external_name: id
      caution: >-
        Crossplane copies the custom headers that are sent to origins, which often hold a shared secret, into
        the custom resource.
      has_region: false

  DistributionTenant:
    title: CloudFront distribution tenant
    scope: global
    partitions: [aws, aws-cn]
    keys:
      id: {label: Distribution tenant ID, help: The ID that AWS gave the distribution tenant., read: item.Id}
    identifier_help: The tenant's name, ID, ARN, or any of its domain names.
    arn_pattern: 'cloudfront:distribution-tenant/(?P<id>[\w-]+)'
    accepts: ['(?P<id>dt_\w+)']
    searchable: true
    list: {call: ListDistributionTenants, result: DistributionTenantList}
    get: {call: GetDistributionTenant, params: {Identifier: id}, result: DistributionTenant, absent: [EntityNotFound]}
    tags: *tags
    read:
      arn: item.Arn
      name: item.Name
      aliases: ['item.Domains[].Domain']
      details: {distribution: item.DistributionId, enabled: item.Enabled, status: item.Status}
    ack: {plural: distributiontenants, required: [id], spec_required: [domains, name], status_identity: {id: id}}

  ConnectionGroup:
    title: CloudFront connection group
    scope: global
    partitions: [aws, aws-cn]
    keys:
      id: {label: Connection group ID, help: The ID that AWS gave the connection group., read: item.Id}
    identifier_help: The connection group's name, ID or ARN.
    arn_pattern: 'cloudfront:connection-group/(?P<id>[\w-]+)'
    accepts: ['(?P<id>cg_\w+)']
    searchable: true
    list: {call: ListConnectionGroups, result: ConnectionGroups}
    tags: *tags
    read:
      arn: item.Arn
      name: item.Name
      details: {routingEndpoint: item.RoutingEndpoint, enabled: item.Enabled, status: item.Status}
      aws_owned: item.IsDefault
    ack: {plural: connectiongroups, required: [id], spec_required: [name], status_identity: {id: id}}

  VPCOrigin:
    title: CloudFront VPC origin
    scope: global
    partitions: [aws, aws-cn]
    keys:
      id: {label: VPC origin ID, help: The ID that AWS gave the VPC origin., read: item.Id}
    identifier_help: The VPC origin's name, ID or ARN.
    arn_pattern: 'cloudfront:vpcorigin/(?P<id>[\w-]+)'
    accepts: ['(?P<id>vo_\w+)']
    searchable: true
    list: {call: ListVpcOrigins, result: VpcOriginList.Items, pages: {Marker: VpcOriginList.NextMarker}}
    tags: *tags
    read: {arn: item.Arn, name: item.Name, details: {origin: item.OriginEndpointArn, status: item.Status}}
    ack: {plural: vpcorigins, required: [id], spec_required: [vpcOriginEndpointConfig], status_identity: {id: id}}
    crossplane:
      group: cloudfront
      kind: VPCOrigin
      plural: vpcorigins
      terraform: aws_cloudfront_vpc_origin
      external_name: id
      has_region: false

  OriginAccessControl:
    title: CloudFront origin access control
    scope: global
    partitions: [aws, aws-cn]
    keys:
      id: {label: Origin access control ID, help: The ID that AWS gave the origin access control., read: item.Id}
    identifier_help: The origin access control's name, ID or ARN.
    arn_pattern: 'cloudfront:origin-access-control/(?P<id>[\w-]+)'
    accepts: ['(?P<id>[A-Z0-9]+)']
    searchable: true
    list: {call: ListOriginAccessControls, result: OriginAccessControlList.Items}
    read:
      arn: concat('arn:', partition, ':cloudfront::', account, ':origin-access-control/', id)
      name: item.Name
      details: {originType: item.OriginAccessControlOriginType, signing: item.SigningBehavior}
    ack:
      plural: originaccesscontrols
      required: [id]
      spec_required: [originAccessControlConfig]
      status_identity: {id: id}
      reports_arn: false
    crossplane:
      group: cloudfront
      kind: OriginAccessControl
      plural: originaccesscontrols
      terraform: aws_cloudfront_origin_access_control
      external_name: id
      has_region: false

  CachePolicy:
    title: CloudFront cache policy
    scope: global
    partitions: [aws, aws-cn]
    keys:
      id: {label: Cache policy ID, help: The ID that AWS gave the cache policy., read: item.CachePolicy.Id}
    identifier_help: The cache policy's name, ID or ARN.
    arn_pattern: 'cloudfront:cache-policy/(?P<id>[\w-]+)'
    accepts: ['(?P<id>[0-9a-f-]{36})']
    searchable: true
    # Only the listing tells AWS's managed policies from the account's own.
    list:
      call: ListCachePolicies
      params: {Type: "'custom'"}
      result: CachePolicyList.Items
      pages: {Marker: CachePolicyList.NextMarker}
    read:
      arn: concat('arn:', partition, ':cloudfront::', account, ':cache-policy/', id)
      name: item.CachePolicy.CachePolicyConfig.Name
      details: {comment: item.CachePolicy.CachePolicyConfig.Comment}
      skip: {managed: item.Type == 'managed'}
    ack:
      plural: cachepolicies
      required: [id]
      spec_required: [cachePolicyConfig]
      status_identity: {id: id}
      reports_arn: false
    crossplane:
      group: cloudfront
      kind: CachePolicy
      plural: cachepolicies
      terraform: aws_cloudfront_cache_policy
      external_name: id
      has_region: false

  OriginRequestPolicy:
    title: CloudFront origin request policy
    scope: global
    partitions: [aws, aws-cn]
    keys:
      id:
        label: Origin request policy ID
        help: The ID that AWS gave the origin request policy.
        read: item.OriginRequestPolicy.Id
    identifier_help: The origin request policy's name, ID or ARN.
    arn_pattern: 'cloudfront:origin-request-policy/(?P<id>[\w-]+)'
    accepts: ['(?P<id>[0-9a-f-]{36})']
    searchable: true
    list:
      call: ListOriginRequestPolicies
      params: {Type: "'custom'"}
      result: OriginRequestPolicyList.Items
      pages: {Marker: OriginRequestPolicyList.NextMarker}
    read:
      arn: concat('arn:', partition, ':cloudfront::', account, ':origin-request-policy/', id)
      name: item.OriginRequestPolicy.OriginRequestPolicyConfig.Name
      details: {comment: item.OriginRequestPolicy.OriginRequestPolicyConfig.Comment}
      skip: {managed: item.Type == 'managed'}
    ack:
      plural: originrequestpolicies
      required: [id]
      spec_required: [originRequestPolicyConfig]
      status_identity: {id: id}
      reports_arn: false
    crossplane:
      group: cloudfront
      kind: OriginRequestPolicy
      plural: originrequestpolicies
      terraform: aws_cloudfront_origin_request_policy
      external_name: id
      caution: >-
        The provider uses the external name as both the policy's ID and its name, so it would rename the
        policy. adoptui therefore lets Crossplane only observe it.
      has_region: false

  ResponseHeadersPolicy:
    title: CloudFront response headers policy
    scope: global
    partitions: [aws, aws-cn]
    keys:
      id:
        label: Response headers policy ID
        help: The ID that AWS gave the response headers policy.
        read: item.ResponseHeadersPolicy.Id
    identifier_help: The response headers policy's name, ID or ARN.
    arn_pattern: 'cloudfront:response-headers-policy/(?P<id>[\w-]+)'
    accepts: ['(?P<id>[0-9a-f-]{36})']
    searchable: true
    list:
      call: ListResponseHeadersPolicies
      params: {Type: "'custom'"}
      result: ResponseHeadersPolicyList.Items
      pages: {Marker: ResponseHeadersPolicyList.NextMarker}
    read:
      arn: concat('arn:', partition, ':cloudfront::', account, ':response-headers-policy/', id)
      name: item.ResponseHeadersPolicy.ResponseHeadersPolicyConfig.Name
      details: {comment: item.ResponseHeadersPolicy.ResponseHeadersPolicyConfig.Comment}
      skip: {managed: item.Type == 'managed'}
    ack:
      plural: responseheaderspolicies
      required: [id]
      spec_required: [responseHeadersPolicyConfig]
      status_identity: {id: id}
      reports_arn: false
    crossplane:
      group: cloudfront
      kind: ResponseHeadersPolicy
      plural: responseheaderspolicies
      terraform: aws_cloudfront_response_headers_policy
      external_name: id
      has_region: false

  Function:
    title: CloudFront function
    scope: global
    partitions: [aws, aws-cn]
    keys:
      name: {label: Function name, help: The name of the function., read: item.Name}
    identifier_help: The function's name or ARN.
    arn_pattern: 'cloudfront:function/(?P<name>[\w-]+)'
    accepts: ['(?P<name>[\w-]+)']
    # Every function has this stage. A published one would be listed again as LIVE.
    list:
      call: ListFunctions
      params: {Stage: "'DEVELOPMENT'"}
      result: FunctionList.Items
      pages: {Marker: FunctionList.NextMarker}
    tags: *tags
    read:
      arn: item.FunctionMetadata.FunctionARN
      name: item.Name
      details: {runtime: item.FunctionConfig.Runtime, status: item.Status}
    ack:
      plural: functions
      required: [name]
      spec_required: [functionCode, functionConfig, name]
      refuse:
        ACK's controller crashes when it reads a function whose spec has no functionConfig yet.: '`true`'
    crossplane:
      group: cloudfront
      kind: Function
      plural: functions
      terraform: aws_cloudfront_function
      external_name: name
      has_region: false
