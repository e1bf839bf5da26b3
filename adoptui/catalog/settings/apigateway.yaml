RestAPI:
  listed_whole: true
  volatile: [apiStatus, apiStatusMessage, warnings]
  unreturned: [body, cloneFrom]  # what they make are resources and methods, with settings of their own
  directives: [failOnWarnings, parameters, putRestApiMode]
Resource:
  listed_whole: true
  volatile: [resourceMethods]
Authorizer:
  listed_whole: true
Deployment:
  listed_whole: true
  volatile: [apiSummary]
  # Inputs for the stage that a new deployment may create or update.
  unreturned: [
    cacheClusterEnabled, cacheClusterSize, canarySettings, stageDescription, stageName, tracingEnabled, variables]
  directives: [triggers]
Stage:
  volatile: [cacheClusterStatus]
  renamed: {xrayTracingEnabled: tracingEnabled}
Method:
  own: >-
    {httpMethod: item.httpMethod, apiKeyRequired: item.apiKeyRequired, authorizationScopes: item.authorizationScopes,
    authorizationType: item.authorizationType, authorizerId: item.authorizerId, operationName: item.operationName,
    requestModels: item.requestModels, requestParameters: item.requestParameters,
    requestValidatorId: item.requestValidatorId}
  renamed: {authorization: authorizationType}
Integration:
  describe:
    call: GetIntegration
    action: apigateway:GET
    params: {restApiId: restAPIID, resourceId: resourceID, httpMethod: httpMethod}
    result: '@'
    absent: [NotFoundException]
  # In a CR, httpMethod is that of the method.
  own: 'merge(item, {httpMethod: httpMethod, integrationHttpMethod: item.httpMethod})'
  volatile: [integrationResponses]
  references: {connectionId: apigateway.VPCLink}
  renamed: {timeoutMilliseconds: timeoutInMillis}
APIMethodResponse:
  own: '{statusCode: item.statusCode, responseModels: item.responseModels, responseParameters: item.responseParameters}'
APIIntegrationResponse:
  describe:
    call: GetIntegrationResponse
    action: apigateway:GET
    params: {restApiId: restAPIID, resourceId: resourceID, httpMethod: httpMethod, statusCode: statusCode}
    result: '@'
    absent: [NotFoundException]
VPCLink:
  listed_whole: true
  volatile: [status, statusMessage]
APIKey:
  listed_whole: true
  volatile: [value]  # it is never asked for
  unreturned: [value]
  directives: [generateDistinctID]
