title: WAF
client: wafv2
iam_prefix: wafv2
types:
  WebACL:
    title: WAF web ACL
    keys:
      name: {label: Web ACL name, help: The name of the web ACL., read: item.Name}
      id: &id {label: ID, help: 'The ID that AWS gave it, which ends its ARN.', read: item.Id}
      scope: &scope
        label: Scope
        help: CLOUDFRONT if it protects distributions, otherwise REGIONAL.
        read: contains(item.ARN, ':global/') && 'CLOUDFRONT' || 'REGIONAL'
        enum: Scope
        choices: [CLOUDFRONT, REGIONAL]
    identifier_help: The web ACL's name, ID or ARN.
    arn_pattern: 'wafv2:(regional|global)/webacl/(?P<name>[\w-]+)/(?P<id>[\w-]+)'
    accepts: ['(?P<name>[\w-]+)']
    searchable: true
    list:
      call: ListWebACLs
      each: scope
      # Only CloudFront's home region has that scope.
      unless: &unless scope == 'CLOUDFRONT' && !contains(['us-east-1', 'cn-northwest-1'], region)
      params: {Scope: scope, Limit: '`100`'}
      result: WebACLs
      pages: {NextMarker: NextMarker}
      absent: ['WAFInvalidParameterException: SCOPE_VALUE']
    tags: &tags
      call: ListTagsForResource
      params: {ResourceARN: arn}
      result: TagInfoForResource.TagList
      pages: {NextMarker: NextMarker}
      absent: [WAFNonexistentItemException]
    read:
      arn: item.ARN
      name: item.Name
      aliases: [item.Id]
      details: {description: item.Description}
      # Firewall Manager owns these.
      skip: {managed: "starts_with(item.Name, 'FMManagedWebACL')"}
    ack:
      plural: webacls
      required: [name, id, scope]
      spec_required: [defaultAction, name, scope, visibilityConfig]
      status_identity: {id: id}
      caution: &caution ACK copies the rules into the custom resource, with any secret header value that they match.
    crossplane:
      group: wafv2
      kind: WebACL
      plural: webacls
      terraform: aws_wafv2_web_acl
      external_name: id
      for_provider: {name: name, scope: scope}

  RuleGroup:
    title: WAF rule group
    keys:
      name: {label: Rule group name, help: The name of the rule group., read: item.Name}
      id: *id
      scope: *scope
    identifier_help: The rule group's name, ID or ARN.
    arn_pattern: 'wafv2:(regional|global)/rulegroup/(?P<name>[\w-]+)/(?P<id>[\w-]+)'
    accepts: ['(?P<name>[\w-]+)']
    searchable: true
    list:
      call: ListRuleGroups
      each: scope
      unless: *unless
      params: {Scope: scope, Limit: '`100`'}
      result: RuleGroups
      pages: {NextMarker: NextMarker}
      absent: ['WAFInvalidParameterException: SCOPE_VALUE']
    tags: *tags
    read:
      arn: item.ARN
      name: item.Name
      aliases: [item.Id]
      details: {description: item.Description}
      skip: {managed: "starts_with(item.Name, 'ShieldMitigationRuleGroup_')"}
    ack:
      plural: rulegroups
      required: [name]
      spec_required: [capacity, name, scope, visibilityConfig]
      status_identity: {id: id}
      caution: *caution
      narrowing: [id, scope]
    crossplane:
      group: wafv2
      kind: RuleGroup
      plural: rulegroups
      terraform: aws_wafv2_rule_group
      external_name: id
      for_provider: {name: name, scope: scope}

  IPSet:
    title: WAF IP set
    keys:
      name: {label: IP set name, help: The name of the IP set., read: item.Name}
      id: *id
      scope: *scope
    identifier_help: The IP set's name, ID or ARN.
    arn_pattern: 'wafv2:(regional|global)/ipset/(?P<name>[\w-]+)/(?P<id>[\w-]+)'
    accepts: ['(?P<name>[\w-]+)']
    searchable: true
    list:
      call: ListIPSets
      each: scope
      unless: *unless
      params: {Scope: scope, Limit: '`100`'}
      result: IPSets
      pages: {NextMarker: NextMarker}
      absent: ['WAFInvalidParameterException: SCOPE_VALUE']
    tags: *tags
    read: {arn: item.ARN, name: item.Name, aliases: [item.Id], details: {description: item.Description}}
    ack:
      plural: ipsets
      required: [name, id, scope]
      spec_required: [addresses, ipAddressVersion, name, scope]
      status_identity: {id: id}
    crossplane:
      group: wafv2
      kind: IPSet
      plural: ipsets
      terraform: aws_wafv2_ip_set
      external_name: id
      for_provider: {name: name, scope: scope}
