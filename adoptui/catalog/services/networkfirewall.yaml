title: Network Firewall
client: network-firewall
iam_prefix: network-firewall
types:
  Firewall:
    title: Network Firewall firewall
    keys:
      firewallName: {label: Firewall name, help: The name of the firewall., read: item.Firewall.FirewallName}
    identifier_help: The firewall's name or ARN.
    arn_pattern: 'network-firewall:firewall/(?P<firewallName>[\w-]+)'
    accepts: ['(?P<firewallName>[\w-]+)']
    list:
      call: ListFirewalls
      params: {FirewallType: "'FIREWALL'"}
      result: Firewalls
      refs: {firewallName: item.FirewallName}
    get:
      call: DescribeFirewall
      params: {FirewallName: firewallName}
      result: '@'
      absent: [ResourceNotFoundException]
    read:
      arn: item.Firewall.FirewallArn
      name: item.Firewall.FirewallName
      tags: item.Firewall.Tags
      details:
        vpc: item.Firewall.VpcId
        policy: item.Firewall.FirewallPolicyArn
        status: item.FirewallStatus.Status
        transitGateway: item.Firewall.TransitGatewayId
      # Firewall Manager tags what it owns.
      skip:
        deleting: item.FirewallStatus.Status == 'DELETING'
        managed: item.Firewall.Tags[?Key == 'FMManaged' && Value == 'true']
    ack:
      plural: firewalls
      required: [firewallName]
      spec_required: [firewallName, firewallPolicyARN, subnetMappings, vpcID]
      reports_arn: false
      status_identity: {firewallName: firewall.firewallName}
      refuse:
        ACK needs a VPC and subnets, which a firewall attached to a transit gateway lacks.: details.transitGateway
    crossplane:
      group: networkfirewall
      kind: Firewall
      plural: firewalls
      terraform: aws_networkfirewall_firewall
      external_name: arn
      name_form: {help: The ARN of the firewall., holds: arn}

  FirewallPolicy:
    title: Network Firewall policy
    keys:
      firewallPolicyName:
        label: Firewall policy name
        help: The name of the firewall policy.
        read: item.FirewallPolicyName
    identifier_help: The policy's name or ARN.
    arn_pattern: 'network-firewall:firewall-policy/(?P<firewallPolicyName>[\w-]+)'
    accepts: ['(?P<firewallPolicyName>[\w-]+)']
    list: {call: ListFirewallPolicies, result: FirewallPolicies, refs: {firewallPolicyName: item.Name}}
    get:
      call: DescribeFirewallPolicy
      params: {FirewallPolicyName: firewallPolicyName}
      result: FirewallPolicyResponse
      absent: [ResourceNotFoundException]
    read:
      arn: item.FirewallPolicyArn
      name: item.FirewallPolicyName
      tags: item.Tags
      details: {status: item.FirewallPolicyStatus, firewalls: item.NumberOfAssociations}
      skip:
        deleting: item.FirewallPolicyStatus == 'DELETING'
        managed: item.Tags[?Key == 'FMManaged' && Value == 'true']
    ack:
      plural: firewallpolicies
      required: [firewallPolicyName]
      spec_required: [firewallPolicy, firewallPolicyName]
      reports_arn: false
      status_identity: {firewallPolicyName: firewallPolicyResponse.firewallPolicyName}
    crossplane:
      group: networkfirewall
      kind: FirewallPolicy
      plural: firewallpolicies
      terraform: aws_networkfirewall_firewall_policy
      external_name: firewallPolicyName
      terraform_id: arn
      separator: /

  RuleGroup:
    title: Network Firewall rule group
    keys:
      ruleGroupName: {label: Rule group name, help: The name of the rule group., read: item.RuleGroupName}
      type_:
        label: Type
        help: The kind of rules that it holds, such as STATEFUL or STATELESS.
        read: item.Type
        enum: RuleGroupType
        choices: [STATELESS, STATEFUL, STATEFUL_DOMAIN, FIREWALL, IPS]
    identifier_help: The rule group's name or ARN.
    arn_pattern: 'network-firewall:[a-z-]+-rulegroup/(?P<ruleGroupName>[\w-]+)'
    accepts: ['(?P<ruleGroupName>[\w-]+)']
    list: {call: ListRuleGroups, result: RuleGroups, refs: {ruleGroupName: item.Name, arn: item.Arn}}
    get:
      call: DescribeRuleGroup
      params: {RuleGroupArn: arn}
      result: RuleGroupResponse
      absent: [ResourceNotFoundException]
    read:
      arn: item.RuleGroupArn
      name: item.RuleGroupName
      tags: item.Tags
      details: {capacity: item.Capacity, status: item.RuleGroupStatus}
      skip: {deleting: item.RuleGroupStatus == 'DELETING'}
    ack:
      plural: rulegroups
      required: [ruleGroupName]
      spec_required: [capacity, ruleGroupName, type_]
      narrowing: [type_]
      reports_arn: false
      status_identity: {ruleGroupName: ruleGroupResponse.ruleGroupName}
      caution: ACK does not read the group's capacity into the spec, and its CRD rejects a spec without capacity, so its spec is likely to stay empty.
    crossplane:
      group: networkfirewall
      kind: RuleGroup
      plural: rulegroups
      terraform: aws_networkfirewall_rule_group
      external_name: ruleGroupName
      terraform_id: arn
      separator: /
      for_provider: {name: ruleGroupName, type: type_}
      refuse:
        The provider builds the ARN from the group's type, and this group's ARN has another form.: >-
          !contains(arn, concat(':', lower(type_), '-rulegroup/'))
