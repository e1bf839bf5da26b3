title: EventBridge
client: events
iam_prefix: events
types:
  EventBus:
    title: EventBridge event bus
    keys:
      name: {label: Event bus name, help: The name of the event bus., read: item.Name}
    identifier_help: The event bus's name or ARN.
    arn_pattern: 'events:event-bus/(?P<name>[\w./-]+)'
    accepts: ['(?P<name>[\w./-]+)']
    list: {call: ListEventBuses, params: {NamePrefix: name}, pages: &pages {NextToken: NextToken}, result: EventBuses}
    tags: &tags {call: ListTagsForResource, params: {ResourceARN: arn}, result: Tags, absent: [ResourceNotFoundException]}
    read:
      arn: item.Arn
      name: item.Name
      details: {description: item.Description}
      skip: {managed: item.ManagedBy}
      aws_owned: item.Name == 'default'
    ack: {plural: eventbuses, required: [name], spec_required: [name]}
    crossplane: {group: cloudwatchevents, kind: Bus, plural: buses, terraform: aws_cloudwatch_event_bus, external_name: name}

  Rule:
    title: EventBridge rule
    keys:
      name: {label: Rule name, help: The name of the rule within its event bus., read: item.Name, never_has: /}
      eventBusName:
        label: Event bus
        help: The event bus that the rule belongs to.
        read: eventBusName
        refers_to: eventbridge.EventBus
    identifier_help: The rule's name, bus/name, or its ARN.
    arn_pattern: 'events:rule/((?P<eventBusName>[\w./-]+)/)?(?P<name>[\w.-]+)'
    accepts: ['((?P<eventBusName>[\w./-]+)/)?(?P<name>[\w.-]+)']
    list:
      call: ListRules
      each: eventBusName
      params: {EventBusName: eventBusName, NamePrefix: name}
      result: Rules
      absent: [ResourceNotFoundException]
    tags: *tags
    read:
      arn: item.Arn
      name: item.Name
      details: {state: item.State, schedule: item.ScheduleExpression, description: item.Description}
      skip: {managed: item.ManagedBy}
    ack: {plural: rules, required: [name], spec_required: [name], narrowing: [eventBusName], name_or_arn: [eventBusName]}
    crossplane:
      group: cloudwatchevents
      kind: Rule
      plural: rules
      terraform: aws_cloudwatch_event_rule
      external_name: name
      terraform_id: (eventBusName == 'default' && name) || concat(eventBusName, '/', name)
      for_provider: {eventBusName: eventBusName}

  Archive:
    title: EventBridge archive
    keys:
      name: {label: Archive name, help: The name of the archive., read: item.ArchiveName}
    identifier_help: The archive's name or ARN.
    arn_pattern: 'events:archive/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: ListArchives, params: {NamePrefix: name}, pages: *pages, result: Archives}
    read:
      arn: concat('arn:', partition, ':events:', region, ':', account, ':archive/', item.ArchiveName)
      name: item.ArchiveName
      details: {eventSourceARN: item.EventSourceArn, retentionDays: item.RetentionDays, state: item.State}
    ack: {plural: archives, required: [name], spec_required: [name]}
    crossplane:
      group: cloudwatchevents
      kind: Archive
      plural: archives
      terraform: aws_cloudwatch_event_archive
      external_name: name

  Endpoint:
    title: EventBridge global endpoint
    keys:
      name: {label: Endpoint name, help: The name of the global endpoint., read: item.Name}
    identifier_help: The endpoint's name or ARN.
    arn_pattern: 'events:endpoint/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: ListEndpoints, params: {NamePrefix: name}, pages: *pages, result: Endpoints}
    read:
      arn: item.Arn
      name: item.Name
      details: {state: item.State, secondaryRegion: item.RoutingConfig.FailoverConfig.Secondary.Route}
      # An endpoint spans two regions, and is kept in the one that its ARN names.
      skip:
        deleting: item.State == 'DELETING'
        other_region: "!contains(item.Arn, concat(':events:', region, ':'))"
    ack: {plural: endpoints, required: [name], spec_required: [eventBuses, name, routingConfig]}
