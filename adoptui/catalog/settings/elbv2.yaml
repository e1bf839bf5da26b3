LoadBalancer:
  children: [elbv2.Listener]
  reads:
    Attributes: {call: DescribeLoadBalancerAttributes, params: {LoadBalancerArn: arn}, result: Attributes}
    MinimumLoadBalancerCapacity:
      call: DescribeCapacityReservation
      unless: item.Type == 'gateway'
      params: {LoadBalancerArn: arn}
      result: MinimumLoadBalancerCapacity
  volatile: [State]
  renamed:
    loadBalancerType: Type
    subnetMapping: AvailabilityZones
    subnetMappings: AvailabilityZones
    subnets: AvailabilityZones.SubnetId
  covered_by:
    internal: Scheme
    accessLogs: Attributes
    clientKeepAlive: Attributes
    connectionLogs: Attributes
    desyncMitigationMode: Attributes
    dnsRecordClientRoutingPolicy: Attributes
    dropInvalidHeaderFields: Attributes
    enableCrossZoneLoadBalancing: Attributes
    enableDeletionProtection: Attributes
    enableHttp2: Attributes
    enableTlsVersionAndCipherSuiteHeaders: Attributes
    enableWafFailOpen: Attributes
    enableXffClientPort: Attributes
    enableZonalShift: Attributes
    healthCheckLogs: Attributes
    idleTimeout: Attributes
    preserveHostHeader: Attributes
    secondaryIpsAutoAssignedPerSubnet: Attributes
    xffHeaderProcessingMode: Attributes
TargetGroup:
  reads:
    Attributes: {call: DescribeTargetGroupAttributes, params: {TargetGroupArn: arn}, result: Attributes}
    Targets:
      call: DescribeTargetHealth
      params: {TargetGroupArn: arn}
      result: TargetHealthDescriptions[?TargetHealth.State != 'draining'].Target
  volatile: [LoadBalancerArns, QuicCidEncryption.Reason, QuicCidEncryption.SecretStatus]
  renamed:
    healthCheck.enabled: HealthCheckEnabled
    healthCheck.healthyThreshold: HealthyThresholdCount
    healthCheck.interval: HealthCheckIntervalSeconds
    healthCheck.path: HealthCheckPath
    healthCheck.port: HealthCheckPort
    healthCheck.protocol: HealthCheckProtocol
    healthCheck.timeout: HealthCheckTimeoutSeconds
    healthCheck.unhealthyThreshold: UnhealthyThresholdCount
  covered_by:
    healthCheck.matcher: Matcher
    connectionTermination: Attributes
    deregistrationDelay: Attributes
    lambdaMultiValueHeadersEnabled: Attributes
    loadBalancingAlgorithmType: Attributes
    loadBalancingAnomalyMitigation: Attributes
    loadBalancingCrossZoneEnabled: Attributes
    preserveClientIp: Attributes
    proxyProtocolV2: Attributes
    slowStart: Attributes
    stickiness: Attributes
    targetFailover: Attributes
    targetGroupHealth: Attributes
    targetHealthState: Attributes
Listener:
  children: [elbv2.Rule]
  reads:
    Attributes:
      call: DescribeListenerAttributes
      unless: contains(['QUIC', 'TLS', 'UDP'], item.Protocol)  # these have none
      params: {ListenerArn: arn}
      result: Attributes
  volatile: [MutualAuthentication.TrustStoreAssociationStatus]
  renamed:
    certificateArn: Certificates.CertificateArn
    defaultAction.forward: DefaultActions.ForwardConfig
    defaultAction.forward.stickiness: DefaultActions.ForwardConfig.TargetGroupStickinessConfig
    defaultAction.forward.stickiness.duration: DefaultActions.ForwardConfig.TargetGroupStickinessConfig.DurationSeconds
    defaultAction.forward.targetGroup.arn: DefaultActions.ForwardConfig.TargetGroups.TargetGroupArn
    defaultAction.index: DefaultActions.Order
  covered_by:
    routingHttpRequestXAmznMtlsClientcertHeaderName: Attributes
    routingHttpRequestXAmznMtlsClientcertIssuerHeaderName: Attributes
    routingHttpRequestXAmznMtlsClientcertLeafHeaderName: Attributes
    routingHttpRequestXAmznMtlsClientcertSerialNumberHeaderName: Attributes
    routingHttpRequestXAmznMtlsClientcertSubjectHeaderName: Attributes
    routingHttpRequestXAmznMtlsClientcertValidityHeaderName: Attributes
    routingHttpRequestXAmznTlsCipherSuiteHeaderName: Attributes
    routingHttpRequestXAmznTlsVersionHeaderName: Attributes
    routingHttpResponseAccessControlAllowCredentialsHeaderValue: Attributes
    routingHttpResponseAccessControlAllowHeadersHeaderValue: Attributes
    routingHttpResponseAccessControlAllowMethodsHeaderValue: Attributes
    routingHttpResponseAccessControlAllowOriginHeaderValue: Attributes
    routingHttpResponseAccessControlExposeHeadersHeaderValue: Attributes
    routingHttpResponseAccessControlMaxAgeHeaderValue: Attributes
    routingHttpResponseContentSecurityPolicyHeaderValue: Attributes
    routingHttpResponseServerEnabled: Attributes
    routingHttpResponseStrictTransportSecurityHeaderValue: Attributes
    routingHttpResponseXContentTypeOptionsHeaderValue: Attributes
    routingHttpResponseXFrameOptionsHeaderValue: Attributes
    tcpIdleTimeoutSeconds: Attributes
  unreturned: [defaultAction.authenticateOidc.clientSecret, defaultActions.authenticateOIDCConfig.clientSecret]
Rule:
  own: "merge(item, {ListenerArn: before_last(replace(item.RuleArn, ':listener-rule/', ':listener/'), '/')})"
  renamed:
    action.forward: Actions.ForwardConfig
    action.forward.stickiness: Actions.ForwardConfig.TargetGroupStickinessConfig
    action.forward.stickiness.duration: Actions.ForwardConfig.TargetGroupStickinessConfig.DurationSeconds
    action.forward.targetGroup.arn: Actions.ForwardConfig.TargetGroups.TargetGroupArn
  unreturned: [action.authenticateOidc.clientSecret, actions.authenticateOIDCConfig.clientSecret]
