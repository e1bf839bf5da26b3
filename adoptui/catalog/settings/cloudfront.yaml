Distribution:
  describe: {call: GetDistributionConfig, params: {Id: id}, result: DistributionConfig, absent: [NoSuchDistribution]}
  ordered: [CacheBehaviors.Items, OriginGroups.Items.Members.Items]
  references:
    CacheBehaviors.Items.CachePolicyId: cloudfront.CachePolicy
    CacheBehaviors.Items.OriginRequestPolicyId: cloudfront.OriginRequestPolicy
    CacheBehaviors.Items.ResponseHeadersPolicyId: cloudfront.ResponseHeadersPolicy
    DefaultCacheBehavior.CachePolicyId: cloudfront.CachePolicy
    DefaultCacheBehavior.OriginRequestPolicyId: cloudfront.OriginRequestPolicy
    DefaultCacheBehavior.ResponseHeadersPolicyId: cloudfront.ResponseHeadersPolicy
    Origins.Items.OriginAccessControlId: cloudfront.OriginAccessControl
    Origins.Items.VpcOriginConfig.VpcOriginId: cloudfront.VPCOrigin
  renamed:
    customErrorResponse: CustomErrorResponses.Items
    defaultCacheBehavior.cachedMethods: DefaultCacheBehavior.AllowedMethods.CachedMethods
    defaultCacheBehavior.lambdaFunctionAssociation.lambdaArn:
      DefaultCacheBehavior.LambdaFunctionAssociations.Items.LambdaFunctionARN
    distributionConfig: ''
    loggingConfig: Logging
    orderedCacheBehavior: CacheBehaviors.Items
    orderedCacheBehavior.lambdaFunctionAssociation.lambdaArn:
      CacheBehaviors.Items.LambdaFunctionAssociations.Items.LambdaFunctionARN
    origin: Origins.Items
    origin.customHeader.name: Origins.Items.CustomHeaders.Items.HeaderName
    origin.customHeader.value: Origins.Items.CustomHeaders.Items.HeaderValue
    origin.originId: Origins.Items.Id
    originGroup: OriginGroups.Items
    originGroup.originId: OriginGroups.Items.Id
    restrictions.geoRestriction.locations: Restrictions.GeoRestriction.Items
  directives: [retainOnDelete, waitForDeployment]
DistributionTenant:
  reads:
    ValidationTokenHost:
      call: GetManagedCertificateDetails
      params: {Identifier: id}
      result: ManagedCertificateDetails.ValidationTokenHost
      absent: [EntityNotFound]
  volatile: [Domains.Status, Domains.StatusReason, Domains.StatusReasonCode, Status]
  references: {ConnectionGroupId: cloudfront.ConnectionGroup, DistributionId: cloudfront.Distribution}
  renamed: {managedCertificateRequest.validationTokenHost: ValidationTokenHost}
  unreturned:
    - managedCertificateRequest.certificateTransparencyLoggingPreference
    - managedCertificateRequest.primaryDomainName
ConnectionGroup:
  describe: {call: GetConnectionGroup, params: {Identifier: id}, result: ConnectionGroup, absent: [EntityNotFound]}
  volatile: [Status]
VPCOrigin:
  describe:
    call: GetVpcOrigin
    params: {Id: id}
    result: VpcOrigin.VpcOriginEndpointConfig
    absent: [EntityNotFound]
  renamed: {vpcOriginEndpointConfig: ''}
OriginAccessControl:
  renamed: {originAccessControlConfig: ''}
CachePolicy:
  own: item.CachePolicy.CachePolicyConfig
  renamed: {cachePolicyConfig: ''}
OriginRequestPolicy:
  own: item.OriginRequestPolicy.OriginRequestPolicyConfig
  renamed: {originRequestPolicyConfig: ''}
ResponseHeadersPolicy:
  own: item.ResponseHeadersPolicy.ResponseHeadersPolicyConfig
  renamed: {responseHeadersPolicyConfig: ''}
Function:
  own: 'merge(item.FunctionConfig, {Name: item.Name})'
  reads:
    Code: {call: GetFunction, params: {Name: name, Stage: "'DEVELOPMENT'"}, result: FunctionCode}
    LiveCode:
      {call: GetFunction, params: {Name: name, Stage: "'LIVE'"}, result: FunctionCode, absent: [NoSuchFunctionExists]}
  renamed: {functionConfig: ''}
  covered_by: {code: Code, functionCode: Code, publish: LiveCode}
