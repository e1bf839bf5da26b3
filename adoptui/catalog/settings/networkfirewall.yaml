Firewall:
  own: item.Firewall
  reads:
    LoggingConfiguration:
      call: DescribeLoggingConfiguration
      params: {FirewallArn: arn}
      result: LoggingConfiguration
      absent: &absent [ResourceNotFoundException]
  volatile: [NumberOfAssociations]
  references: &key {EncryptionConfiguration.KeyId: kms.Key}
  renamed: {availabilityZoneMapping.availabilityZoneId: AvailabilityZoneMappings.AvailabilityZone, name: FirewallName}
FirewallPolicy:
  describe: {call: DescribeFirewallPolicy, params: {FirewallPolicyArn: arn}, result: '@', absent: *absent}
  own: 'merge(item.FirewallPolicyResponse, {FirewallPolicy: item.FirewallPolicy})'
  volatile:
    - ConsumedStatefulDomainCapacity
    - ConsumedStatefulRuleCapacity
    - ConsumedStatelessRuleCapacity
    - Errors
    - FirewallPolicyStatus
    - NumberOfAssociations
    - StatusMessage
  references: *key
RuleGroup:
  describe: {call: DescribeRuleGroup, params: {RuleGroupArn: arn}, result: '@', absent: *absent}
  own: >-
    merge(item.RuleGroupResponse,
      {RuleGroup: item.RuleGroup, FirewallRuleGroup: item.FirewallRuleGroup, IpsRuleGroup: item.IpsRuleGroup})
  volatile: [AnalysisResults, ConsumedCapacity, NumberOfAssociations, RuleGroupStatus]
  ordered:
    - FirewallRuleGroup.RulesSource.FirewallRules
    - FirewallRuleGroup.RulesSource.FirewallRules.RuleOptions
    - RuleGroup.RulesSource.StatefulRules
    - RuleGroup.RulesSource.StatefulRules.RuleOptions
  secrets:  # what a rule matches, as in RulesString
    - FirewallRuleGroup.RulesSource.FirewallRules.RuleOptions.Settings
    - RuleGroup.RulesSource.StatefulRules.RuleOptions.Settings
  plain:
    - RuleGroup.RuleVariables.IPSets.Definition
    - RuleGroup.RuleVariables.PortSets.Definition
    - SummaryConfiguration.RuleOptions
  references: *key
  renamed: {name: RuleGroupName, rules: RuleGroup.RulesSource.RulesString}
  directives: [analyzeRuleGroup, dryRun]
