title: API Gateway
client: apigateway
iam_prefix: apigateway
types:
  RestAPI:
    title: API Gateway REST API
    keys:
      id: {label: API ID, help: The ID of the REST API., read: item.id}
    identifier_help: The API's ID, name or ARN.
    arn_pattern: 'apigateway:/restapis/(?P<id>\w+)'
    accepts: ['(?P<id>[a-z0-9]+)']
    searchable: true
    list: {call: GetRestApis, action: 'apigateway:GET', params: {limit: &most '`500`'}, result: items}
    get:
      <<: &read {action: 'apigateway:GET', absent: [NotFoundException]}
      call: GetRestApi
      params: {restApiId: id}
      result: '@'
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/restapis/', id)
      name: item.name
      tags: item.tags
      details: {description: item.description, endpointType: 'item.endpointConfiguration.types[0]'}
    ack: {plural: restapis, required: [id], spec_required: [name], reports_arn: false, status_identity: {id: id}}
    crossplane: {group: apigateway, kind: RestAPI, plural: restapis, terraform: aws_api_gateway_rest_api, external_name: id}

  Resource:
    title: API Gateway REST resource
    keys:
      id: {label: Resource ID, help: The ID of the resource within its API., read: item.id}
      restAPIID: &api {label: REST API, help: The ID of the REST API., read: restAPIID, refers_to: apigateway.RestAPI}
    identifier_help: The resource's ID, its path, api-id/resource-id, or its ARN.
    arn_pattern: 'apigateway:/restapis/(?P<restAPIID>\w+)/resources/(?P<id>\w+)'
    accepts: ['((?P<restAPIID>[a-z0-9]+)/)?(?P<id>[a-z0-9]+)']
    searchable: true
    list: {<<: *read, call: GetResources, each: restAPIID, params: {restApiId: restAPIID, limit: *most}, result: items}
    get: {<<: *read, call: GetResource, params: {restApiId: restAPIID, resourceId: id}, result: '@'}
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/restapis/', restAPIID, '/resources/', id)
      name: item.path
      details: {path: item.path, parentID: item.parentId}
      aws_owned: item.path == '/'  # not left out, or its methods would be too
    ack:
      plural: resources
      required: [id, restAPIID]
      spec_required: [pathPart]
      reports_arn: false
      status_identity: {id: id}
      spec_identity: {restAPIID: restAPIID}
      refuse:
        The root resource comes with its API, and has no path part, which ACK requires.: details.path == '/'
    crossplane:
      group: apigateway
      kind: Resource
      plural: resources
      terraform: aws_api_gateway_resource
      external_name: id
      for_provider: {restApiId: restAPIID}

  Authorizer:
    title: API Gateway REST authorizer
    keys:
      id: {label: Authorizer ID, help: The ID of the authorizer within its API., read: item.id}
      restAPIID: *api
    identifier_help: The authorizer's ID, its name, api-id/authorizer-id, or its ARN.
    arn_pattern: 'apigateway:/restapis/(?P<restAPIID>\w+)/authorizers/(?P<id>\w+)'
    accepts: ['((?P<restAPIID>[a-z0-9]+)/)?(?P<id>[a-z0-9]+)']
    searchable: true
    list: {<<: *read, call: GetAuthorizers, each: restAPIID, params: {restApiId: restAPIID, limit: *most}, result: items}
    get: {<<: *read, call: GetAuthorizer, params: {restApiId: restAPIID, authorizerId: id}, result: '@'}
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/restapis/', restAPIID, '/authorizers/', id)
      name: item.name
      details: {type: item.type}
    ack:
      plural: authorizers
      required: [id, restAPIID]
      spec_required: [name, type]
      reports_arn: false
      status_identity: {id: id}
      spec_identity: {restAPIID: restAPIID}
    crossplane:
      group: apigateway
      kind: Authorizer
      plural: authorizers
      terraform: aws_api_gateway_authorizer
      external_name: id
      for_provider: {restApiId: restAPIID}

  Deployment:
    title: API Gateway REST deployment
    keys:
      id: {label: Deployment ID, help: The ID of the deployment within its API., read: item.id}
      restAPIID: *api
    identifier_help: The deployment's ID, api-id/deployment-id, or its ARN.
    arn_pattern: 'apigateway:/restapis/(?P<restAPIID>\w+)/deployments/(?P<id>\w+)'
    accepts: ['((?P<restAPIID>[a-z0-9]+)/)?(?P<id>[a-z0-9]+)']
    list: {<<: *read, call: GetDeployments, each: restAPIID, params: {restApiId: restAPIID, limit: *most}, result: items}
    get: {<<: *read, call: GetDeployment, params: {restApiId: restAPIID, deploymentId: id}, result: '@'}
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/restapis/', restAPIID, '/deployments/', id)
      name: item.id
      details: {description: item.description}
    ack:
      plural: deployments
      required: [id, restAPIID]
      spec_required: []
      reports_arn: false
      status_identity: {id: id}
      spec_identity: {restAPIID: restAPIID}
    crossplane:
      group: apigateway
      kind: Deployment
      plural: deployments
      terraform: aws_api_gateway_deployment
      external_name: id
      for_provider: {restApiId: restAPIID}

  Stage:
    title: API Gateway REST stage
    keys:
      stageName: {label: Stage name, help: The name of the stage within its API., read: item.stageName, never_has: /}
      restAPIID: *api
    identifier_help: The stage's name, api-id/name, or its ARN.
    arn_pattern: 'apigateway:/restapis/(?P<restAPIID>\w+)/stages/(?P<stageName>[\w-]+)'
    accepts: ['((?P<restAPIID>[a-z0-9]+)/)?(?P<stageName>[\w-]+)']
    list: {<<: *read, call: GetStages, each: restAPIID, params: {restApiId: restAPIID}, result: item}
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/restapis/', restAPIID, '/stages/', stageName)
      name: item.stageName
      tags: item.tags
      details: {deploymentID: item.deploymentId, description: item.description}
    ack:
      plural: stages
      required: [restAPIID, stageName]
      spec_required: [stageName]
      reports_arn: false
      spec_identity: {stageName: stageName, restAPIID: restAPIID}
    crossplane:
      group: apigateway
      kind: Stage
      plural: stages
      terraform: aws_api_gateway_stage
      external_name: concat(restAPIID, '/', stageName)
      terraform_id: concat('ags-', restAPIID, '-', stageName)
      name_form: {help: Give api-id/stage-name.}
      for_provider: {restApiId: restAPIID, stageName: stageName}

  Method:
    title: API Gateway REST method
    keys: &method_keys
      resourceID: &resource
        label: Resource ID
        help: The ID of the resource that has the method.
        read: outer.id
        refers_to: apigateway.Resource
      httpMethod: &verb {label: HTTP method, help: 'The method, such as GET or ANY.', read: item.httpMethod}
      restAPIID: *api
    identifier_help: The resource's ID, api-id/resource-id/METHOD, a name such as "GET /orders", or the ARN.
    arn_pattern: 'apigateway:/restapis/(?P<restAPIID>\w+)/resources/(?P<resourceID>\w+)/methods/(?P<httpMethod>\w+)'
    accepts:
      - '(?P<resourceID>[a-z0-9]+)'
      - '(?P<restAPIID>[a-z0-9]+)/(?P<resourceID>[a-z0-9]+)/(?P<httpMethod>[A-Z]+)'
    searchable: true
    list: &methods
      <<: *read
      call: GetResources
      each: restAPIID
      params: {restApiId: restAPIID, embed: "['methods']", limit: *most}
      result: items
      split: values(item.resourceMethods || `{}`)
    read:
      arn: >-
        concat('arn:', partition, ':apigateway:', region, '::/restapis/', restAPIID,
        '/resources/', resourceID, '/methods/', httpMethod)
      name: concat(httpMethod, ' ', outer.path)
      details: {authorizationType: item.authorizationType, apiKeyRequired: item.apiKeyRequired}
    ack:
      plural: methods
      required: [resourceID, httpMethod, restAPIID]
      spec_required: [authorizationType, httpMethod]
      reports_arn: false
      spec_identity: {restAPIID: restAPIID, resourceID: resourceID, httpMethod: httpMethod}
    crossplane:
      group: apigateway
      kind: Method
      plural: methods
      terraform: aws_api_gateway_method
      external_name: concat(restAPIID, '/', resourceID, '/', httpMethod)
      terraform_id: concat('agm-', restAPIID, '-', resourceID, '-', httpMethod)
      name_form: {help: Give api-id/resource-id/METHOD.}
      for_provider: {restApiId: restAPIID, resourceId: resourceID, httpMethod: httpMethod}

  Integration:
    title: API Gateway REST integration
    keys: *method_keys
    identifier_help: The resource's ID, api-id/resource-id/METHOD, a name such as "GET /orders", or the ARN.
    arn_pattern: 'apigateway:/restapis/(?P<restAPIID>\w+)/resources/(?P<resourceID>\w+)/methods/(?P<httpMethod>\w+)/integration'
    accepts:
      - '(?P<resourceID>[a-z0-9]+)'
      - '(?P<restAPIID>[a-z0-9]+)/(?P<resourceID>[a-z0-9]+)/(?P<httpMethod>[A-Z]+)'
    searchable: true
    list:
      <<: *methods
      split: values(item.resourceMethods || `{}`)[?methodIntegration]
    read:
      arn: >-
        concat('arn:', partition, ':apigateway:', region, '::/restapis/', restAPIID,
        '/resources/', resourceID, '/methods/', httpMethod, '/integration')
      name: concat(httpMethod, ' ', outer.path)
      details: {type: item.methodIntegration.type, backendMethod: item.methodIntegration.httpMethod}  # a URI can hold a token
    ack:
      plural: integrations
      required: [resourceID, httpMethod, restAPIID]
      spec_required: [httpMethod, type]
      reports_arn: false
      spec_identity: {restAPIID: restAPIID, resourceID: resourceID, httpMethod: httpMethod}
      refuse:
        ? >-
          ACK overwrites the integration's HTTP method with its backend's. Here they differ, so it would lose
          the integration or go on to manage another.
        : details.backendMethod != httpMethod
    crossplane:
      group: apigateway
      kind: Integration
      plural: integrations
      terraform: aws_api_gateway_integration
      external_name: concat(restAPIID, '/', resourceID, '/', httpMethod)
      terraform_id: concat('agi-', restAPIID, '-', resourceID, '-', httpMethod)
      name_form: {help: Give api-id/resource-id/METHOD.}
      for_provider: {restApiId: restAPIID, resourceId: resourceID, httpMethod: httpMethod}

  APIMethodResponse:
    title: API Gateway REST method response
    keys: &response_keys
      resourceID: {<<: *resource, read: resourceID}
      httpMethod: {<<: *verb, read: httpMethod}
      restAPIID: *api
      statusCode: {label: Status code, help: 'The HTTP status of the response, such as 200.', read: item.statusCode}
    identifier_help: The resource's ID, api-id/resource-id/METHOD/status, a name such as "GET /orders 200", or the ARN.
    arn_pattern: 'apigateway:/restapis/(?P<restAPIID>\w+)/resources/(?P<resourceID>\w+)/methods/(?P<httpMethod>\w+)/responses/(?P<statusCode>\d{3})'
    accepts:
      - '(?P<resourceID>[a-z0-9]+)'
      - '(?P<restAPIID>[a-z0-9]+)/(?P<resourceID>[a-z0-9]+)/(?P<httpMethod>[A-Z]+)/(?P<statusCode>\d{3})'
    searchable: true
    list:
      <<: *read
      call: GetMethod
      parent:
        type: apigateway.Method
        gives: &method {restAPIID: restAPIID, resourceID: resourceID, httpMethod: httpMethod, path: outer.path}
        only: item.methodResponses
      params: {restApiId: restAPIID, resourceId: resourceID, httpMethod: httpMethod}
      result: values(methodResponses || `{}`)[]
    read:
      arn: >-
        concat('arn:', partition, ':apigateway:', region, '::/restapis/', restAPIID,
        '/resources/', resourceID, '/methods/', httpMethod, '/responses/', statusCode)
      name: concat(httpMethod, ' ', path, ' ', statusCode)
      details: {path: path}
    ack:
      plural: apimethodresponses
      required: [resourceID, httpMethod, restAPIID, statusCode]
      spec_required: [httpMethod, statusCode]
      reports_arn: false
      spec_identity: {restAPIID: restAPIID, resourceID: resourceID, httpMethod: httpMethod, statusCode: statusCode}
    crossplane:
      group: apigateway
      kind: MethodResponse
      plural: methodresponses
      terraform: aws_api_gateway_method_response
      external_name: concat(restAPIID, '/', resourceID, '/', httpMethod, '/', statusCode)
      terraform_id: concat('agmr-', restAPIID, '-', resourceID, '-', httpMethod, '-', statusCode)
      name_form: {help: Give api-id/resource-id/METHOD/status.}
      for_provider: {restApiId: restAPIID, resourceId: resourceID, httpMethod: httpMethod, statusCode: statusCode}

  APIIntegrationResponse:
    title: API Gateway REST integration response
    keys: *response_keys
    identifier_help: The resource's ID, api-id/resource-id/METHOD/status, a name such as "GET /orders 200", or the ARN.
    arn_pattern: 'apigateway:/restapis/(?P<restAPIID>\w+)/resources/(?P<resourceID>\w+)/methods/(?P<httpMethod>\w+)/integration/responses/(?P<statusCode>\d{3})'
    accepts:
      - '(?P<resourceID>[a-z0-9]+)'
      - '(?P<restAPIID>[a-z0-9]+)/(?P<resourceID>[a-z0-9]+)/(?P<httpMethod>[A-Z]+)/(?P<statusCode>\d{3})'
    searchable: true
    list:
      <<: *read
      call: GetIntegration
      parent:
        type: apigateway.Method
        gives: *method
        only: item.methodIntegration.integrationResponses
      params: {restApiId: restAPIID, resourceId: resourceID, httpMethod: httpMethod}
      result: values(integrationResponses || `{}`)[]
    read:
      arn: >-
        concat('arn:', partition, ':apigateway:', region, '::/restapis/', restAPIID,
        '/resources/', resourceID, '/methods/', httpMethod, '/integration/responses/', statusCode)
      name: concat(httpMethod, ' ', path, ' ', statusCode)
      details: {path: path, selectionPattern: item.selectionPattern}
    ack:
      plural: apiintegrationresponses
      required: [resourceID, httpMethod, restAPIID, statusCode]
      spec_required: [httpMethod, statusCode]
      reports_arn: false
      spec_identity: {restAPIID: restAPIID, resourceID: resourceID, httpMethod: httpMethod, statusCode: statusCode}
    crossplane:
      group: apigateway
      kind: IntegrationResponse
      plural: integrationresponses
      terraform: aws_api_gateway_integration_response
      external_name: concat(restAPIID, '/', resourceID, '/', httpMethod, '/', statusCode)
      terraform_id: concat('agir-', restAPIID, '-', resourceID, '-', httpMethod, '-', statusCode)
      name_form: {help: Give api-id/resource-id/METHOD/status.}
      for_provider: {restApiId: restAPIID, resourceId: resourceID, httpMethod: httpMethod, statusCode: statusCode}

  VPCLink:
    title: API Gateway REST VPC link
    keys:
      id: {label: VPC link ID, help: The ID of the VPC link for REST APIs., read: item.id}
    identifier_help: The VPC link's ID, name or ARN.
    arn_pattern: 'apigateway:/vpclinks/(?P<id>\w+)'
    accepts: ['(?P<id>[a-z0-9]+)']
    searchable: true
    list: {call: GetVpcLinks, action: 'apigateway:GET', params: {limit: *most}, result: items}
    get: {<<: *read, call: GetVpcLink, params: {vpcLinkId: id}, result: '@'}
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/vpclinks/', id)
      name: item.name
      tags: item.tags
      details: {status: item.status, description: item.description}
      skip: {deleting: item.status == 'DELETING'}
    ack: {plural: vpclinks, required: [id], spec_required: [name], reports_arn: false, status_identity: {id: id}}
    crossplane: {group: apigateway, kind: VPCLink, plural: vpclinks, terraform: aws_api_gateway_vpc_link, external_name: id}

  APIKey:
    title: API Gateway API key
    on_request: The permission to list API keys also allows reading their values, which adoptui never asks for.
    keys:
      id: {label: API key ID, help: 'The ID of the API key, not its value.', read: item.id}
    identifier_help: The API key's ID, name or ARN. Never its value.
    arn_pattern: 'apigateway:/apikeys/(?P<id>\w+)'
    accepts: ['(?P<id>[a-z0-9]+)']
    searchable: true
    list: {call: GetApiKeys, action: 'apigateway:GET', params: {limit: *most}, result: items}
    get: {<<: *read, call: GetApiKey, params: {apiKey: id}, result: '@'}
    read:
      arn: concat('arn:', partition, ':apigateway:', region, '::/apikeys/', id)
      name: item.name
      tags: item.tags
      details: {enabled: item.enabled, description: item.description}
    ack: {plural: apikeys, required: [id], spec_required: [name], reports_arn: false, status_identity: {id: id}}
    crossplane: {group: apigateway, kind: APIKey, plural: apikeys, terraform: aws_api_gateway_api_key, external_name: id}
