title: Route 53 Resolver
client: route53resolver
iam_prefix: route53resolver
types:
  ResolverEndpoint:
    title: Route 53 Resolver endpoint
    keys:
      id: {label: Endpoint ID, help: The ID that AWS gave the endpoint., read: item.Id, prefix: rslvr-}
    identifier_help: The endpoint's name, ID or ARN.
    arn_pattern: 'route53resolver:resolver-endpoint/(?P<id>[\w-]+)'
    accepts: ['(?P<id>rslvr-[\w-]+)']
    searchable: true
    list: {call: ListResolverEndpoints, params: {MaxResults: '`100`'}, result: ResolverEndpoints}
    get:
      call: GetResolverEndpoint
      params: {ResolverEndpointId: id}
      result: ResolverEndpoint
      absent: [ResourceNotFoundException]
    tags: &tags
      call: ListTagsForResource
      params: {ResourceArn: arn}
      result: Tags
      absent: [ResourceNotFoundException]
    read:
      arn: item.Arn
      name: item.Name
      details: {direction: item.Direction, vpc: item.HostVPCId, status: item.Status}
      skip: {deleting: item.Status == 'DELETING'}
    ack:
      plural: resolverendpoints
      required: [id]
      spec_required: [direction, ipAddresses]
      status_identity: {id: id}
    crossplane:
      group: route53resolver
      kind: Endpoint
      plural: endpoints
      terraform: aws_route53_resolver_endpoint
      external_name: id

  ResolverRule:
    title: Route 53 Resolver rule
    keys:
      id: {label: Rule ID, help: The ID that AWS gave the rule., read: item.Id, prefix: rslvr-rr-}
    identifier_help: The rule's name, ID or ARN.
    arn_pattern: 'route53resolver:resolver-rule/(?P<id>[\w-]+)'
    accepts: ['(?P<id>rslvr-rr-[\w-]+)']
    searchable: true
    list: {call: ListResolverRules, params: {MaxResults: '`100`'}, result: ResolverRules}
    get:
      call: GetResolverRule
      params: {ResolverRuleId: id}
      result: ResolverRule
      absent: [ResourceNotFoundException]
    tags: *tags
    read:
      arn: item.Arn
      name: item.Name || item.DomainName
      details: {domainName: item.DomainName, type: item.RuleType, endpoint: item.ResolverEndpointId}
      skip:
        deleting: item.Status == 'DELETING'
        foreign: item.ShareStatus == 'SHARED_WITH_ME'
        managed: starts_with(item.Id, 'rslvr-autodefined-')
    ack: {plural: resolverrules, required: [id], spec_required: [ruleType], status_identity: {id: id}}
    crossplane:
      group: route53resolver
      kind: Rule
      plural: rules
      terraform: aws_route53_resolver_rule
      external_name: id

  ResolverRuleAssociation:
    title: Route 53 Resolver rule association
    keys:
      id:
        label: Rule association ID
        help: The ID that AWS gave the rule association.
        read: item.Id
        prefix: rslvr-rrassoc-
    identifier_help: The rule association's ID, or its name in the inventory.
    accepts: ['(?P<id>rslvr-rrassoc-[\w-]+)']
    searchable: true
    list: {call: ListResolverRuleAssociations, params: {MaxResults: '`100`'}, result: ResolverRuleAssociations}
    get:
      call: GetResolverRuleAssociation
      params: {ResolverRuleAssociationId: id}
      result: ResolverRuleAssociation
      absent: [ResourceNotFoundException]
    read:
      name: item.Name || concat(item.ResolverRuleId, ' in ', item.VPCId)
      details: {rule: item.ResolverRuleId, vpc: item.VPCId, status: item.Status}
      skip:
        deleting: item.Status == 'DELETING'
        managed: starts_with(item.Id, 'rslvr-autodefined-')
    ack:
      plural: resolverruleassociations
      required: [id]
      status_identity: {id: id}
      caution: An adopted ResolverRule also lists its associations. Let only one of the two kinds manage them.
    crossplane:
      group: route53resolver
      kind: RuleAssociation
      plural: ruleassociations
      terraform: aws_route53_resolver_rule_association
      external_name: id

  ResolverQueryLogConfig:
    title: Route 53 Resolver query log configuration
    keys:
      id: {label: Query log configuration ID, help: The ID that AWS gave the query log configuration., read: item.Id}
    identifier_help: The query log configuration's name, ID or ARN.
    arn_pattern: 'route53resolver:resolver-query-log-config/(?P<id>[\w-]+)'
    accepts: ['(?P<id>rqlc-[\w-]+)']
    searchable: true
    list: {call: ListResolverQueryLogConfigs, params: {MaxResults: '`100`'}, result: ResolverQueryLogConfigs}
    get:
      call: GetResolverQueryLogConfig
      params: {ResolverQueryLogConfigId: id}
      result: ResolverQueryLogConfig
      absent: [ResourceNotFoundException]
    tags: *tags
    read:
      arn: item.Arn
      name: item.Name
      details: {destination: item.DestinationArn, status: item.Status}
      skip:
        deleting: item.Status == 'DELETING'
        foreign: item.ShareStatus == 'SHARED_WITH_ME'
    ack:
      plural: resolverquerylogconfigs
      required: [id]
      spec_required: [destinationARN, name]
      status_identity: {id: id}
    crossplane:
      group: route53resolver
      kind: QueryLogConfig
      plural: querylogconfigs
      terraform: aws_route53_resolver_query_log_config
      external_name: id

  ResolverQueryLogConfigAssociation:
    title: Route 53 Resolver query log association
    keys:
      id: {label: Query log association ID, help: The ID that AWS gave the query log association., read: item.Id}
    identifier_help: The query log association's ID, or its name in the inventory.
    accepts: ['(?P<id>rqlca-[\w-]+)']
    searchable: true
    list:
      call: ListResolverQueryLogConfigAssociations
      params: {MaxResults: '`100`'}
      result: ResolverQueryLogConfigAssociations
    get:
      call: GetResolverQueryLogConfigAssociation
      params: {ResolverQueryLogConfigAssociationId: id}
      result: ResolverQueryLogConfigAssociation
      absent: [ResourceNotFoundException]
    read:
      name: concat(item.ResolverQueryLogConfigId, ' in ', item.ResourceId)
      details: {configuration: item.ResolverQueryLogConfigId, vpc: item.ResourceId, status: item.Status}
      skip: {deleting: item.Status == 'DELETING'}
    ack: {plural: resolverquerylogconfigassociations, required: [id], status_identity: {id: id}}
    crossplane:
      group: route53resolver
      kind: QueryLogConfigAssociation
      plural: querylogconfigassociations
      terraform: aws_route53_resolver_query_log_config_association
      external_name: id
