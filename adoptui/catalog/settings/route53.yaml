HostedZone:
  describe: {call: GetHostedZone, params: {Id: id}, result: '@', absent: [NoSuchHostedZone]}
  own: 'merge(item.HostedZone, {DelegationSet: item.DelegationSet, VPCs: item.VPCs})'
  volatile: [ResourceRecordSetCount, Features.FailureReasons]
  steady: [Features]
  renamed: {comment: Config.Comment, hostedZoneConfig: Config}
  covered_by:
    delegationSetID: DelegationSet.Id
    delegationSetId: DelegationSet.Id
    enableAcceleratedRecovery: Features.AcceleratedRecoveryStatus
  directives: [forceDestroy]
HealthCheck:
  listed_whole: true
  own: 'merge(item.HealthCheckConfig, item.{Id: Id, CallerReference: CallerReference, LinkedService: LinkedService})'
  references: {ChildHealthChecks: route53.HealthCheck}
  renamed:
    healthCheckConfig: ''
    childHealthThreshold: HealthThreshold
    cloudwatchAlarmName: AlarmIdentifier.Name
    cloudwatchAlarmRegion: AlarmIdentifier.Region
    fqdn: FullyQualifiedDomainName
    invertHealthcheck: Inverted
  covered_by: {referenceName: CallerReference}
  directives: [triggers]
RecordSet:
  own: 'merge(item, {HostedZoneId: hostedZoneID})'
  references: {HealthCheckId: route53.HealthCheck}
  renamed:
    alias: AliasTarget
    alias.name: AliasTarget.DNSName
    alias.zoneId: AliasTarget.HostedZoneId
    cidrRoutingPolicy: CidrRoutingConfig
    failoverRoutingPolicy.type: Failover
    geolocationRoutingPolicy.continent: GeoLocation.ContinentCode
    geolocationRoutingPolicy.country: GeoLocation.CountryCode
    geolocationRoutingPolicy.subdivision: GeoLocation.SubdivisionCode
    geoproximityRoutingPolicy: GeoProximityLocation
    latencyRoutingPolicy.region: Region
    multivalueAnswerRoutingPolicy: MultiValueAnswer
    records: ResourceRecords.Value
    weightedRoutingPolicy.weight: Weight
    zoneId: HostedZoneId
  directives: [allowOverwrite]
