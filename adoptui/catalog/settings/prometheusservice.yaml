Workspace: {}
RuleGroupsNamespace: {}
AlertManagerDefinition: {}
LoggingConfiguration: {}
