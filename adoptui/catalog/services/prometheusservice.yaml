title: Managed Prometheus
client: amp
iam_prefix: aps
types:
  Workspace:
    title: Prometheus workspace
    keys:
      workspaceID:
        label: Workspace ID
        help: The ID that AWS gave the workspace.
        read: item.workspaceId
        prefix: ws-
    identifier_help: The workspace's alias, ID or ARN.
    arn_pattern: 'aps:workspace/(?P<workspaceID>ws-[\w-]+)'
    accepts: ['(?P<workspaceID>ws-[\w-]+)']
    searchable: true
    list: {call: ListWorkspaces, result: workspaces}
    read:
      arn: item.arn
      name: item.alias
      tags: item.tags
      details: {status: item.status.statusCode}
      skip: {deleting: item.status.statusCode == 'DELETING'}
    ack: {plural: workspaces, required: [workspaceID], status_identity: {workspaceID: workspaceID}}
    crossplane:
      group: amp
      kind: Workspace
      plural: workspaces
      terraform: aws_prometheus_workspace
      external_name: workspaceID

  RuleGroupsNamespace:
    title: Prometheus rule groups namespace
    keys:
      name: {label: Namespace name, help: The name of the namespace., read: item.name}
      workspaceID: &workspaceID
        label: Workspace
        help: The ID of the workspace that it belongs to.
        read: workspaceID
        prefix: ws-
        refers_to: prometheusservice.Workspace
    identifier_help: The namespace's name, workspace-id/name, or its ARN.
    arn_pattern: 'aps:rulegroupsnamespace/(?P<workspaceID>ws-[\w-]+)/(?P<name>.+)'
    accepts: ['((?P<workspaceID>ws-[\w-]+)/)?(?P<name>[\w.-]+)']
    searchable: true
    list:
      call: ListRuleGroupsNamespaces
      each: workspaceID
      params: {workspaceId: workspaceID, name: name}
      result: ruleGroupsNamespaces
      absent: [ResourceNotFoundException]
    read:
      arn: item.arn
      name: item.name
      tags: item.tags
      details: {status: item.status.statusCode}
      skip: {deleting: item.status.statusCode == 'DELETING'}
    ack: {plural: rulegroupsnamespaces, required: [name, workspaceID], spec_required: [configuration, name]}
    crossplane:
      group: amp
      kind: RuleGroupNamespace
      plural: rulegroupnamespaces
      terraform: aws_prometheus_rule_group_namespace
      external_name: name
      terraform_id: arn
      separator: /
      for_provider: {workspaceId: workspaceID}

  AlertManagerDefinition:
    title: Prometheus alert manager definition
    keys:
      workspaceID: *workspaceID
    identifier_help: The ID of its workspace.
    accepts: ['(?P<workspaceID>ws-[\w-]+)']
    list:
      call: DescribeAlertManagerDefinition
      each: workspaceID
      params: {workspaceId: workspaceID}
      result: '[alertManagerDefinition]'
      absent: [ResourceNotFoundException]
    read: {name: workspaceID, details: {status: item.status.statusCode}, skip: {deleting: item.status.statusCode == 'DELETING'}}
    ack:
      plural: alertmanagerdefinitions
      required: [workspaceID]
      spec_required: [configuration]
      spec_identity: {workspaceID: workspaceID}
    crossplane:
      group: amp
      kind: AlertManagerDefinition
      plural: alertmanagerdefinitions
      terraform: aws_prometheus_alert_manager_definition
      external_name: workspaceID
      for_provider: {workspaceId: workspaceID}

  LoggingConfiguration:
    title: Prometheus logging configuration
    keys:
      workspaceID: *workspaceID
    identifier_help: The ID of its workspace.
    accepts: ['(?P<workspaceID>ws-[\w-]+)']
    list:
      call: DescribeLoggingConfiguration
      each: workspaceID
      params: {workspaceId: workspaceID}
      result: '[loggingConfiguration]'
      absent: [ResourceNotFoundException]
    read:
      name: workspaceID
      details: {status: item.status.statusCode, logGroup: item.logGroupArn}
      skip:
        inactive: "!(item.logGroupArn)"
        deleting: item.status.statusCode == 'DELETING'
    ack:
      plural: loggingconfigurations
      required: [workspaceID]
      spec_required: [logGroupARN]
      spec_identity: {workspaceID: workspaceID}
