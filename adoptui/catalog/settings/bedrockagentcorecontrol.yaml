AgentRuntime:
  describe:
    call: GetAgentRuntime
    params: {agentRuntimeId: agentRuntimeID}
    result: '@'
    absent: &absent [ResourceNotFoundException]
  volatile: [agentRuntimeVersion, failureReason, quarantineStatus, status]
  references: {agentRuntimeArtifact.codeConfiguration.code.s3.bucket: s3.Bucket}
  not_references: [workloadIdentityDetails.workloadIdentityArn]
AgentRuntimeEndpoint:
  # DEFAULT follows each new version, and any other has a target only during an update.
  own: >-
    merge(item, {agentRuntimeVersion: item.name == 'DEFAULT' && 'latest' || item.targetVersion || item.liveVersion})
  volatile: [liveVersion, status, targetVersion]
Harness:
  describe: {call: GetHarness, params: {harnessId: harnessID}, result: harness, absent: *absent}
  volatile: [failureReason, harnessVersion, status]
  ordered: [hooks, systemPrompt]
  not_references: [environment.agentCoreRuntimeEnvironment.agentRuntimeArn, memory.managedMemoryConfiguration.arn]
HarnessEndpoint:
  own: >-
    merge(item, {targetVersion: item.endpointName == 'DEFAULT' && 'latest' || item.targetVersion || item.liveVersion})
  volatile: [failureReason, liveVersion, status]
Browser:
  describe: {call: GetBrowser, params: {browserId: id}, result: '@', absent: *absent}
  volatile: [failureReason, status]
  references: {enterprisePolicies.location.s3.bucket: s3.Bucket, recording.s3Location.bucket: s3.Bucket}
BrowserProfile:
  volatile: [lastSavedBrowserId, lastSavedBrowserSessionId, status]
CodeInterpreter:
  describe: {call: GetCodeInterpreter, params: {codeInterpreterId: id}, result: '@', absent: *absent}
  volatile: [failureReason, status]
Gateway:
  describe: {call: GetGateway, params: {gatewayIdentifier: gatewayID}, result: '@', absent: *absent}
  volatile: [status, statusReasons]
  not_references: [workloadIdentityDetails.workloadIdentityArn]
GatewayTarget:
  describe:
    call: GetGatewayTarget
    params: {gatewayIdentifier: gatewayIdentifier, targetId: targetID}
    result: '@'
    absent: *absent
  volatile: [authorizationData, privateEndpointManagedResources, status, statusReasons]
  references: {targetConfiguration.mcp.apiGateway.restApiId: apigateway.RestAPI}
  renamed:
    credentialProviderConfiguration.apiKey:
      credentialProviderConfigurations.credentialProvider.apiKeyCredentialProvider
    credentialProviderConfiguration.oauth: credentialProviderConfigurations.credentialProvider.oauthCredentialProvider
  covered_by:
    credentialProviderConfiguration.callerIamCredentials: credentialProviderConfigurations
    credentialProviderConfiguration.gatewayIamRole: credentialProviderConfigurations
    credentialProviderConfiguration.jwtPassthrough: credentialProviderConfigurations.credentialProviderType
Memory:
  describe: {call: GetMemory, params: {memoryId: id}, result: memory, absent: *absent}
  volatile: [failureReason, status, strategies.status]
  covered_by: {memoryStrategies: strategies}
PolicyEngine:
  describe: {call: GetPolicyEngine, params: {policyEngineId: id}, result: '@', absent: *absent}
  volatile: [status, statusReasons]
Policy:
  describe: {call: GetPolicy, params: {policyEngineId: policyEngineID, policyId: id}, result: '@', absent: *absent}
  volatile: [status, statusReasons]
  directives: [validationMode]
APIKeyCredentialProvider:
  unreturned: [apiKey, apiKeyWo]
  directives: [apiKeyWoVersion]
WorkloadIdentity:
  describe: {call: GetWorkloadIdentity, params: {name: name}, result: '@', absent: *absent}
