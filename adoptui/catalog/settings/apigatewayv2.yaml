API:
  listed_whole: true
  reads:  # what quick create made, which only HTTP APIs have
    ManagedIntegrations:
      call: GetIntegrations
      action: apigateway:GET
      unless: item.ProtocolType != 'HTTP'
      params: {ApiId: apiID}
      result: 'Items[?ApiGatewayManaged].{IntegrationUri: IntegrationUri, CredentialsArn: CredentialsArn}'
    ManagedRouteKeys:
      call: GetRoutes
      action: apigateway:GET
      unless: item.ProtocolType != 'HTTP'
      params: {ApiId: apiID}
      result: Items[?ApiGatewayManaged].RouteKey
  volatile: [ImportInfo, Warnings]
  renamed:
    credentialsARN: ManagedIntegrations.CredentialsArn
    credentialsArn: ManagedIntegrations.CredentialsArn
    routeKey: ManagedRouteKeys
    target: ManagedIntegrations.IntegrationUri
  unreturned: [body]  # what it makes are routes and integrations, with settings of their own
  directives: [basepath, failOnWarnings]
Route:
  listed_whole: true
Integration:
  listed_whole: true
  references: {ConnectionId: apigatewayv2.VPCLink}
  renamed: {timeoutMilliseconds: TimeoutInMillis}
Authorizer:
  listed_whole: true
Deployment:
  listed_whole: true
  volatile: [DeploymentStatus, DeploymentStatusMessage]
  unreturned: [stageName]
Stage:
  own: 'merge(item, {DeploymentId: !(item.AutoDeploy) && item.DeploymentId || `null`})'
  volatile: [LastDeploymentStatusMessage]
DomainName:
  volatile:
    - DomainNameConfigurations.DomainNameStatus
    - DomainNameConfigurations.DomainNameStatusMessage
    - MutualTlsAuthentication.TruststoreWarnings
APIMapping:
  references: {ApiId: apigatewayv2.API}
VPCLink:
  listed_whole: true
  volatile: [VpcLinkStatus, VpcLinkStatusMessage]
