Workspace:
  reads:
    loggingConfiguration:
      call: DescribeLoggingConfiguration
      params: {workspaceId: workspaceID}
      result: loggingConfiguration
      absent: [ResourceNotFoundException]
  volatile: [loggingConfiguration.status, loggingConfiguration.workspace, status]
RuleGroupsNamespace:
  describe:
    call: DescribeRuleGroupsNamespace
    params: {workspaceId: workspaceID, name: name}
    result: ruleGroupsNamespace
    absent: [ResourceNotFoundException]
  volatile: [status]
  renamed: {configuration: data}
AlertManagerDefinition:
  volatile: [status]
  renamed: {configuration: data, definition: data}
LoggingConfiguration:
  volatile: [status]
