title: Route 53
client: route53
iam_prefix: route53
types:
  HostedZone:
    title: Route 53 hosted zone
    scope: global
    keys:
      id: {label: Hosted zone ID, help: The ID of the hosted zone., read: "after_last(item.Id, '/')"}
    identifier_help: The zone's ID, domain name or ARN.
    arn_pattern: 'route53:hostedzone/(?P<id>[A-Z0-9]+)'
    accepts: ['(/hostedzone/)?(?P<id>[A-Z0-9]+)']
    searchable: true
    list: {call: ListHostedZones, result: HostedZones}
    get: {call: GetHostedZone, params: {Id: id}, result: HostedZone, absent: [NoSuchHostedZone]}
    tags: {call: ListTagsForResource, params: {ResourceType: "'hostedzone'", ResourceId: id}, result: ResourceTagSet.Tags, absent: [NoSuchHostedZone]}
    read:
      arn: concat('arn:', partition, ':route53:::hostedzone/', id)
      name: before_last(item.Name, '.')
      aliases: [item.Name]
      details: {private: item.Config.PrivateZone}
      skip: {managed: item.LinkedService.ServicePrincipal}  # only that service may change it
    ack: {plural: hostedzones, required: [id], spec_required: [name], name_or_arn: [id], reports_arn: false, status_identity: {id: "after_last(id, '/')"}}
    crossplane: {group: route53, kind: Zone, plural: zones, terraform: aws_route53_zone, external_name: id, has_region: false}

  HealthCheck:
    title: Route 53 health check
    scope: global
    keys:
      id: {label: Health check ID, help: The ID of the health check., read: item.Id}
    identifier_help: The health check's ID, its ARN, or the address that it checks.
    arn_pattern: 'route53:healthcheck/(?P<id>[\w-]+)'
    accepts: ['(?P<id>[0-9a-f-]{36})']
    searchable: true
    list: {call: ListHealthChecks, result: HealthChecks}
    get: {call: GetHealthCheck, params: {HealthCheckId: id}, result: HealthCheck, absent: [NoSuchHealthCheck]}
    tags: {call: ListTagsForResource, params: {ResourceType: "'healthcheck'", ResourceId: id}, result: ResourceTagSet.Tags, absent: [NoSuchHealthCheck]}
    read:
      arn: concat('arn:', partition, ':route53:::healthcheck/', id)
      name: item.HealthCheckConfig.FullyQualifiedDomainName || item.HealthCheckConfig.IPAddress
      details: {type: item.HealthCheckConfig.Type}
      skip: {managed: item.LinkedService.ServicePrincipal}
    ack: {plural: healthchecks, required: [id], spec_required: [healthCheckConfig], reports_arn: false, status_identity: {id: id}}
    crossplane: {group: route53, kind: HealthCheck, plural: healthchecks, terraform: aws_route53_health_check, external_name: id, has_region: false}

  RecordSet:
    title: Route 53 record
    scope: global
    keys:
      name: {label: Record name, help: The record's full domain name., read: "before_last(replace(item.Name, '\\052', '*'), '.')"}
      hostedZoneID: {label: Hosted zone, help: The ID of its hosted zone., read: hostedZoneID, refers_to: route53.HostedZone}
      recordType: {label: Record type, help: 'Its type, such as A or CNAME.', read: item.Type}
      setIdentifier: {label: Set identifier, help: What tells it from other records of the same name and type., read: item.SetIdentifier, optional: true}
    identifier_help: The record's full domain name.
    accepts: ['(?P<name>[\w*.\\-]*[\w*])\.?']
    list:
      call: ListResourceRecordSets
      parent: {type: route53.HostedZone, gives: {hostedZoneID: id, apex: item.Name}}
      params: {HostedZoneId: hostedZoneID}
      result: ResourceRecordSets
      absent: [NoSuchHostedZone]
    read:
      name: name
      details:
        aliasOf: item.AliasTarget.DNSName
        ttl: item.TTL
        weight: item.Weight
        externalDns: item.ResourceRecords[?starts_with(Value, '"heritage=external-dns,')].Value | [0]
      skip: {managed: item.TrafficPolicyInstanceId}
      aws_owned: item.Name == apex && contains(['NS', 'SOA'], item.Type)
    ack:
      plural: recordsets
      required: [id, hostedZoneID]
      narrowing: [recordType, name]
      spec_required: [recordType]
      name_key: id
      ignores: [setIdentifier]
      other_fields:
        id: {help: The ID of the Route 53 change that last wrote the record., value: "'unknown'"}
      spec_identity: {hostedZoneID: hostedZoneID, recordType: recordType}
      refuse:
        ? >-
          ACK asks Route 53 about the change that wrote a record, and AWS does not tell which change wrote one that
          was made elsewhere. Adopt the record with Crossplane.
        : '`true`'
        ACK has no key that tells records of the same name and type apart, so it could bind another of them.: setIdentifier
    crossplane:
      group: route53
      kind: Record
      plural: records
      terraform: aws_route53_record
      external_name: concat(hostedZoneID, '_', name, '_', recordType, concat('_', setIdentifier) || '')
      for_provider: {zoneId: hostedZoneID, name: name, type: recordType, setIdentifier: setIdentifier}
      has_region: false
