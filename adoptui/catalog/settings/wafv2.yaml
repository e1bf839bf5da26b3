WebACL:
  describe: &describe
    call: GetWebACL
    params: {Name: name, Scope: scope, Id: id}
    result: WebACL
    absent: [WAFNonexistentItemException]
  reads:
    LoggingConfiguration:
      call: GetLoggingConfiguration
      params: {ResourceArn: arn}
      result: LoggingConfiguration
      absent: [WAFNonexistentItemException]
  volatile:  # WAF works out the capacity, and Firewall Manager writes the rest
    - Capacity
    - PostProcessFirewallManagerRuleGroups
    - PreProcessFirewallManagerRuleGroups
    - RetrofittedByFirewallManager
  ordered: &ordered [Rules.Statement.RateBasedStatement.CustomKeys]
  covered_by: &covered {customResponseBody: CustomResponseBodies, ruleJson: Rules}
RuleGroup:
  describe: {<<: *describe, call: GetRuleGroup, result: RuleGroup}
  ordered: *ordered
  covered_by: *covered
IPSet:
  describe: {<<: *describe, call: GetIPSet, result: IPSet}
