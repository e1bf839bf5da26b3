title: API Gateway v2
client: apigatewayv2
iam_prefix: apigateway
types:
  API:
    title: API Gateway v2 API
    keys:
      apiID: {label: API ID, help: The ID of the HTTP or WebSocket API., read: item.ApiId}
    identifier_help: The API's ID, name or ARN.
    arn_pattern: 'apigateway:/apis/(?P<apiID>\w+)'
    accepts: ['(?P<apiID>[a-z0-9]+)']
    searchable: true
    list: {call: GetApis, action: 'apigateway:GET', result: Items}
    get:
      <<: &read {action: 'apigateway:GET', absent: [NotFoundException]}
      call: GetApi
      params: {ApiId: apiID}
      result: '@'
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/apis/', apiID)
      name: item.Name
      tags: item.Tags
      details: {protocol: item.ProtocolType, description: item.Description}
      skip: {managed: item.ApiGatewayManaged}
    ack: {plural: apis, required: [apiID], spec_required: [], reports_arn: false, status_identity: {apiID: apiID}}
    crossplane: {group: apigatewayv2, kind: API, plural: apis, terraform: aws_apigatewayv2_api, external_name: apiID}

  Route:
    title: API Gateway v2 route
    keys:
      routeID: {label: Route ID, help: The ID of the route within its API., read: item.RouteId}
      apiID: &api {label: API, help: The ID of the HTTP or WebSocket API., read: apiID, refers_to: apigatewayv2.API}
    identifier_help: The route's ID, its route key, api-id/route-id, or its ARN.
    arn_pattern: 'apigateway:/apis/(?P<apiID>\w+)/routes/(?P<routeID>\w+)'
    accepts: ['((?P<apiID>[a-z0-9]+)/)?(?P<routeID>[a-z0-9]+)']
    searchable: true
    list: {<<: *read, call: GetRoutes, each: apiID, params: {ApiId: apiID}, result: Items}
    get: {<<: *read, call: GetRoute, params: {ApiId: apiID, RouteId: routeID}, result: '@'}
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/apis/', apiID, '/routes/', routeID)
      name: item.RouteKey
      details: {target: item.Target, authorizationType: item.AuthorizationType}
      aws_owned: item.ApiGatewayManaged
    ack:
      plural: routes
      required: [apiID, routeID]
      spec_required: [routeKey]
      reports_arn: false
      status_identity: {routeID: routeID}
      spec_identity: {apiID: apiID}
    crossplane:
      group: apigatewayv2
      kind: Route
      plural: routes
      terraform: aws_apigatewayv2_route
      external_name: routeID
      for_provider: {apiId: apiID}

  Integration:
    title: API Gateway v2 integration
    keys:
      integrationID: {label: Integration ID, help: The ID of the integration within its API., read: item.IntegrationId}
      apiID: *api
    identifier_help: The integration's ID, api-id/integration-id, or its ARN.
    arn_pattern: 'apigateway:/apis/(?P<apiID>\w+)/integrations/(?P<integrationID>\w+)'
    accepts: ['((?P<apiID>[a-z0-9]+)/)?(?P<integrationID>[a-z0-9]+)']
    list: {<<: *read, call: GetIntegrations, each: apiID, params: {ApiId: apiID}, result: Items}
    get: {<<: *read, call: GetIntegration, params: {ApiId: apiID, IntegrationId: integrationID}, result: '@'}
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/apis/', apiID, '/integrations/', integrationID)
      name: item.IntegrationId
      details: {type: item.IntegrationType, description: item.Description}  # a URI can hold a token
      aws_owned: item.ApiGatewayManaged
    ack:
      plural: integrations
      required: [apiID, integrationID]
      spec_required: [integrationType]
      reports_arn: false
      status_identity: {integrationID: integrationID}
      spec_identity: {apiID: apiID}
    crossplane:
      group: apigatewayv2
      kind: Integration
      plural: integrations
      terraform: aws_apigatewayv2_integration
      external_name: integrationID
      for_provider: {apiId: apiID}

  Authorizer:
    title: API Gateway v2 authorizer
    keys:
      authorizerID: {label: Authorizer ID, help: The ID of the authorizer within its API., read: item.AuthorizerId}
      apiID: *api
    identifier_help: The authorizer's ID, its name, api-id/authorizer-id, or its ARN.
    arn_pattern: 'apigateway:/apis/(?P<apiID>\w+)/authorizers/(?P<authorizerID>\w+)'
    accepts: ['((?P<apiID>[a-z0-9]+)/)?(?P<authorizerID>[a-z0-9]+)']
    searchable: true
    list: {<<: *read, call: GetAuthorizers, each: apiID, params: {ApiId: apiID}, result: Items}
    get: {<<: *read, call: GetAuthorizer, params: {ApiId: apiID, AuthorizerId: authorizerID}, result: '@'}
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/apis/', apiID, '/authorizers/', authorizerID)
      name: item.Name
      details: {type: item.AuthorizerType}
    ack:
      plural: authorizers
      required: [apiID, authorizerID]
      spec_required: [authorizerType, identitySource, name]
      reports_arn: false
      status_identity: {authorizerID: authorizerID}
      spec_identity: {apiID: apiID}
    crossplane:
      group: apigatewayv2
      kind: Authorizer
      plural: authorizers
      terraform: aws_apigatewayv2_authorizer
      external_name: authorizerID
      for_provider: {apiId: apiID}

  Deployment:
    title: API Gateway v2 deployment
    keys:
      deploymentID: {label: Deployment ID, help: The ID of the deployment within its API., read: item.DeploymentId}
      apiID: *api
    identifier_help: The deployment's ID, api-id/deployment-id, or its ARN.
    arn_pattern: 'apigateway:/apis/(?P<apiID>\w+)/deployments/(?P<deploymentID>\w+)'
    accepts: ['((?P<apiID>[a-z0-9]+)/)?(?P<deploymentID>[a-z0-9]+)']
    list: {<<: *read, call: GetDeployments, each: apiID, params: {ApiId: apiID}, result: Items}
    get: {<<: *read, call: GetDeployment, params: {ApiId: apiID, DeploymentId: deploymentID}, result: '@'}
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/apis/', apiID, '/deployments/', deploymentID)
      name: item.DeploymentId
      details: {status: item.DeploymentStatus, description: item.Description}
      skip: {managed: item.AutoDeployed}
    ack:
      plural: deployments
      required: [apiID, deploymentID]
      spec_required: []
      reports_arn: false
      status_identity: {deploymentID: deploymentID}
      spec_identity: {apiID: apiID}
    crossplane:
      group: apigatewayv2
      kind: Deployment
      plural: deployments
      terraform: aws_apigatewayv2_deployment
      external_name: deploymentID
      for_provider: {apiId: apiID}

  Stage:
    title: API Gateway v2 stage
    keys:
      stageName: {label: Stage name, help: 'The name of the stage, such as $default.', read: item.StageName, never_has: /}
      apiID: *api
    identifier_help: The stage's name, api-id/name, or its ARN.
    arn_pattern: 'apigateway:/apis/(?P<apiID>\w+)/stages/(?P<stageName>\$default|[\w-]+)'
    accepts: ['((?P<apiID>[a-z0-9]+)/)?(?P<stageName>\$default|[\w-]+)']
    list: {<<: *read, call: GetStages, each: apiID, params: {ApiId: apiID}, result: Items}
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/apis/', apiID, '/stages/', stageName)
      name: item.StageName
      tags: item.Tags
      details: {autoDeploy: item.AutoDeploy, description: item.Description}
      aws_owned: item.ApiGatewayManaged
    ack:
      plural: stages
      required: [apiID, stageName]
      spec_required: [stageName]
      reports_arn: false
      spec_identity: {stageName: stageName, apiID: apiID}
    crossplane:
      group: apigatewayv2
      kind: Stage
      plural: stages
      terraform: aws_apigatewayv2_stage
      external_name: stageName
      for_provider: {apiId: apiID}

  DomainName:
    title: API Gateway v2 domain name
    keys:
      domainName: {label: Domain name, help: 'The custom domain name, such as api.example.com.', read: item.DomainName}
    identifier_help: The domain name or its ARN.
    arn_pattern: 'apigateway:/domainnames/(?P<domainName>[\w*][\w.-]*)'
    accepts: ['(?P<domainName>[\w*][\w.-]*)']
    list: {call: GetDomainNames, action: 'apigateway:GET', result: Items}
    get: {<<: *read, call: GetDomainName, params: {DomainName: domainName}, result: '@'}
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/domainnames/', domainName)
      name: item.DomainName
      tags: item.Tags
      details: {endpointType: 'item.DomainNameConfigurations[0].EndpointType'}
    ack:
      plural: domainnames
      required: [domainName]
      spec_required: [domainName]
      reports_arn: false
      spec_identity: {domainName: domainName}
    crossplane:
      group: apigatewayv2
      kind: DomainName
      plural: domainnames
      terraform: aws_apigatewayv2_domain_name
      external_name: domainName

  APIMapping:
    title: API Gateway v2 API mapping
    keys:
      apiMappingID: {label: Mapping ID, help: The ID of the mapping within its domain name., read: item.ApiMappingId}
      domainName:
        label: Domain name
        help: The custom domain name that the mapping belongs to.
        read: domainName
        refers_to: apigatewayv2.DomainName
    identifier_help: The mapping's ID, domain/path, or its ARN.
    arn_pattern: 'apigateway:/domainnames/(?P<domainName>[\w*][\w.-]*)/apimappings/(?P<apiMappingID>\w+)'
    accepts: ['(?P<apiMappingID>[a-z0-9]+)']
    searchable: true
    list:
      <<: *read
      call: GetApiMappings
      each: domainName
      params: {DomainName: domainName}
      # Edge and TLS 1.0 domain names are listed too, but only the older API manages their mappings.
      absent: [NotFoundException, 'BadRequestException: Only REGIONAL domain names']
      pages: {NextToken: NextToken}
      result: Items
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/domainnames/', domainName, '/apimappings/', apiMappingID)
      name: concat(domainName, '/', item.ApiMappingKey || '')
      details: {apiID: item.ApiId, stage: item.Stage}
    ack:
      plural: apimappings
      required: [apiMappingID, domainName]
      spec_required: [stage]
      reports_arn: false
      status_identity: {apiMappingID: apiMappingID}
      spec_identity: {domainName: domainName}
    crossplane:
      group: apigatewayv2
      kind: APIMapping
      plural: apimappings
      terraform: aws_apigatewayv2_api_mapping
      external_name: apiMappingID
      for_provider: {domainName: domainName}

  VPCLink:
    title: API Gateway v2 VPC link
    keys:
      vpcLinkID: {label: VPC link ID, help: The ID of the VPC link for HTTP APIs., read: item.VpcLinkId}
    identifier_help: The VPC link's ID, name or ARN.
    arn_pattern: 'apigateway:/vpclinks/(?P<vpcLinkID>\w+)'
    accepts: ['(?P<vpcLinkID>[a-z0-9]+)']
    searchable: true
    list: {call: GetVpcLinks, action: 'apigateway:GET', pages: {NextToken: NextToken}, result: Items}
    get: {<<: *read, call: GetVpcLink, params: {VpcLinkId: vpcLinkID}, result: '@'}
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/vpclinks/', vpcLinkID)
      name: item.Name
      tags: item.Tags
      details: {status: item.VpcLinkStatus}
      skip: {deleting: item.VpcLinkStatus == 'DELETING'}
    ack:
      plural: vpclinks
      required: [vpcLinkID]
      spec_required: [name, subnetIDs]
      reports_arn: false
      status_identity: {vpcLinkID: vpcLinkID}
    crossplane:
      group: apigatewayv2
      kind: VPCLink
      plural: vpclinks
      terraform: aws_apigatewayv2_vpc_link
      external_name: vpcLinkID
