title: Bedrock AgentCore
client: bedrock-agentcore-control
iam_prefix: bedrock-agentcore
types:
  AgentRuntime:
    title: AgentCore agent runtime
    keys:
      agentRuntimeID:
        label: Agent runtime ID
        help: The ID that AWS gave the agent runtime.
        read: item.agentRuntimeId
    identifier_help: The agent runtime's name, ID or ARN.
    arn_pattern: 'bedrock-agentcore:runtime/(?P<agentRuntimeID>[\w-]+)'
    accepts: ['(?P<agentRuntimeID>[\w-]+-\w{10})']
    searchable: true
    # GetAgentRuntime and GetHarness would also return environment variables.
    list: {call: ListAgentRuntimes, result: agentRuntimes}
    tags: &tags
      call: ListTagsForResource
      params: {resourceArn: arn}
      result: tags
      absent: [ResourceNotFoundException]
    read:
      arn: item.agentRuntimeArn
      name: item.agentRuntimeName
      details: {status: item.status, version: item.agentRuntimeVersion}
      skip: {deleting: item.status == 'DELETING'}
    ack:
      plural: agentruntimes
      required: [agentRuntimeID]
      spec_required: [agentRuntimeArtifact, agentRuntimeName, networkConfiguration, roleARN]
      status_identity: {agentRuntimeID: agentRuntimeID}
      other_fields: {agentRuntimeVersion: {help: 'A version to read. Without it, ACK reads the latest.'}}
      caution: &caution >-
        ACK copies its environment variables into the custom resource, where anyone who can read the namespace
        sees them.
    crossplane:
      group: bedrockagentcore
      kind: AgentRuntime
      plural: agentruntimes
      terraform: aws_bedrockagentcore_agent_runtime
      external_name: agentRuntimeID
      observed_id: agentRuntimeId

  AgentRuntimeEndpoint:
    title: AgentCore runtime endpoint
    keys:
      name: {label: Endpoint name, help: The name of the endpoint., read: item.name}
      agentRuntimeID:
        label: Agent runtime
        help: The ID of the agent runtime that it belongs to.
        read: agentRuntimeID
        refers_to: bedrockagentcorecontrol.AgentRuntime
    identifier_help: The endpoint's name, runtime-id/name, or its ARN.
    arn_pattern: 'bedrock-agentcore:runtime/(?P<agentRuntimeID>[\w-]+)/runtime-endpoint/(?P<name>\w+)'
    accepts: ['((?P<agentRuntimeID>[\w-]+)[/:])?(?P<name>\w+)']
    list:
      call: ListAgentRuntimeEndpoints
      each: agentRuntimeID
      params: {agentRuntimeId: agentRuntimeID}
      result: runtimeEndpoints
      absent: [ResourceNotFoundException]
    tags: *tags
    read:
      arn: item.agentRuntimeEndpointArn
      name: item.name
      details: {status: item.status, liveVersion: item.liveVersion}
      skip: {deleting: item.status == 'DELETING'}
      aws_owned: item.name == 'DEFAULT'
    ack: {plural: agentruntimeendpoints, required: [name, agentRuntimeID], spec_required: [agentRuntimeID]}
    crossplane:
      group: bedrockagentcore
      kind: AgentRuntimeEndpoint
      plural: agentruntimeendpoints
      terraform: aws_bedrockagentcore_agent_runtime_endpoint
      external_name: concat(agentRuntimeID, ':', name)
      name_form: {help: "The runtime's ID and the endpoint's name, joined by a colon."}
      for_provider: {agentRuntimeId: agentRuntimeID, name: name}
      observed_id: concat(agentRuntimeId, ':', name)

  Harness:
    title: AgentCore harness
    keys:
      harnessID: {label: Harness ID, help: The ID that AWS gave the harness., read: item.harnessId}
    identifier_help: The harness's name, ID or ARN.
    arn_pattern: 'bedrock-agentcore:harness/(?P<harnessID>[\w-]+)'
    accepts: ['(?P<harnessID>[\w-]+-\w{10})']
    searchable: true
    list: {call: ListHarnesses, result: harnesses}
    tags: *tags
    read:
      arn: item.arn
      name: item.harnessName
      details: {status: item.status, version: item.harnessVersion}
      skip: {deleting: item.status == 'DELETING'}
    ack:
      plural: harnesses
      required: [harnessID]
      spec_required: [harnessName]
      status_identity: {harnessID: harnessID}
      other_fields: {harnessVersion: {help: 'A version to read. Without it, ACK reads the latest.'}}
      caution: *caution
    crossplane:
      group: bedrockagentcore
      kind: Harness
      plural: harnesses
      terraform: aws_bedrockagentcore_harness
      external_name: harnessID

  HarnessEndpoint:
    title: AgentCore harness endpoint
    keys:
      name: {label: Endpoint name, help: The name of the endpoint., read: item.endpointName}
      harnessID:
        label: Harness
        help: The ID of the harness that it belongs to.
        read: item.harnessId
        refers_to: bedrockagentcorecontrol.Harness
    identifier_help: The endpoint's name, harness-id/name, or its ARN.
    arn_pattern: 'bedrock-agentcore:harness/(?P<harnessID>[\w-]+)/harness-endpoint/(?P<name>\w+)'
    accepts: ['((?P<harnessID>[\w-]+)/)?(?P<name>\w+)']
    list:
      call: ListHarnessEndpoints
      each: harnessID
      params: {harnessId: harnessID}
      result: endpoints
      absent: [ResourceNotFoundException]
    tags: *tags
    read:
      arn: item.arn
      name: item.endpointName
      details: {status: item.status, liveVersion: item.liveVersion}
      skip: {deleting: item.status == 'DELETING'}
      aws_owned: item.endpointName == 'DEFAULT'
    ack: {plural: harnessendpoints, required: [name, harnessID], spec_required: [name]}

  Browser:
    title: AgentCore browser
    keys:
      id: {label: Browser ID, help: The ID that AWS gave the browser., read: item.browserId}
    identifier_help: The browser's name, ID or ARN.
    arn_pattern: 'bedrock-agentcore:browser-custom/(?P<id>[\w-]+)'
    accepts: ['(?P<id>[\w-]+-\w{10})']
    searchable: true
    list: {call: ListBrowsers, params: {type: "'CUSTOM'"}, result: browserSummaries}
    tags: *tags
    read:
      arn: item.browserArn
      name: item.name
      details: {status: item.status}
      skip: {deleting: "contains(['DELETING', 'DELETED'], item.status)"}
    ack: {plural: browsers, required: [id], spec_required: [name, networkConfiguration], status_identity: {id: id}}
    crossplane:
      group: bedrockagentcore
      kind: Browser
      plural: browsers
      terraform: aws_bedrockagentcore_browser
      external_name: id
      observed_id: browserId

  BrowserProfile:
    title: AgentCore browser profile
    keys:
      id: {label: Browser profile ID, help: The ID that AWS gave the browser profile., read: item.profileId}
    identifier_help: The browser profile's name, ID or ARN.
    arn_pattern: 'bedrock-agentcore:browser-profile/(?P<id>[\w-]+)'
    accepts: ['(?P<id>[\w-]+-\w{10})']
    searchable: true
    list: {call: ListBrowserProfiles, result: profileSummaries}
    tags: *tags
    read:
      arn: item.profileArn
      name: item.name
      details: {status: item.status}
      skip: {deleting: "contains(['DELETING', 'DELETED'], item.status)"}
    ack: {plural: browserprofiles, required: [id], spec_required: [name], status_identity: {id: id}}

  CodeInterpreter:
    title: AgentCore code interpreter
    keys:
      id: {label: Code interpreter ID, help: The ID that AWS gave the code interpreter., read: item.codeInterpreterId}
    identifier_help: The code interpreter's name, ID or ARN.
    arn_pattern: 'bedrock-agentcore:code-interpreter-custom/(?P<id>[\w-]+)'
    accepts: ['(?P<id>[\w-]+-\w{10})']
    searchable: true
    list: {call: ListCodeInterpreters, params: {type: "'CUSTOM'"}, result: codeInterpreterSummaries}
    tags: *tags
    read:
      arn: item.codeInterpreterArn
      name: item.name
      details: {status: item.status}
      skip: {deleting: "contains(['DELETING', 'DELETED'], item.status)"}
    ack:
      plural: codeinterpreters
      required: [id]
      spec_required: [name, networkConfiguration]
      status_identity: {id: id}
    crossplane:
      group: bedrockagentcore
      kind: CodeInterpreter
      plural: codeinterpreters
      terraform: aws_bedrockagentcore_code_interpreter
      external_name: id
      observed_id: codeInterpreterId

  Gateway:
    title: AgentCore gateway
    keys:
      gatewayID: {label: Gateway ID, help: The ID that AWS gave the gateway., read: item.gatewayId}
    identifier_help: The gateway's name, ID or ARN.
    arn_pattern: 'bedrock-agentcore:gateway/(?P<gatewayID>[\w-]+)'
    accepts: ['(?P<gatewayID>[0-9a-z-]+)']
    searchable: true
    list: {call: ListGateways, result: items}
    tags: *tags
    read:
      arn: concat('arn:', partition, ':bedrock-agentcore:', region, ':', account, ':gateway/', item.gatewayId)
      name: item.name
      details: {status: item.status, authorizer: item.authorizerType, protocol: item.protocolType}
      skip: {deleting: item.status == 'DELETING'}
    ack:
      plural: gateways
      required: [gatewayID]
      spec_required: [authorizerType, name, protocolType]
      status_identity: {gatewayID: gatewayID}
    crossplane:
      group: bedrockagentcore
      kind: Gateway
      plural: gateways
      terraform: aws_bedrockagentcore_gateway
      external_name: gatewayID
      observed_id: gatewayId

  GatewayTarget:
    title: AgentCore gateway target
    keys:
      targetID: {label: Target ID, help: The ID that AWS gave the target., read: item.targetId}
      gatewayIdentifier:
        label: Gateway
        help: The ID of the gateway that it belongs to.
        read: gatewayIdentifier
        refers_to: bedrockagentcorecontrol.Gateway
    identifier_help: The target's name or ID.
    accepts: ['((?P<gatewayIdentifier>[\w-]+)/)?(?P<targetID>[0-9A-Za-z]{10})']
    searchable: true
    list:
      call: ListGatewayTargets
      each: gatewayIdentifier
      params: {gatewayIdentifier: gatewayIdentifier}
      result: items
      absent: [ResourceNotFoundException]
    read: {name: item.name, details: {status: item.status, type: item.targetType}, skip: {deleting: item.status == 'DELETING'}}
    ack:
      plural: gatewaytargets
      required: [targetID, gatewayIdentifier]
      spec_required: [name, targetConfiguration]
      status_identity: {targetID: targetID}
    crossplane:
      group: bedrockagentcore
      kind: GatewayTarget
      plural: gatewaytargets
      terraform: aws_bedrockagentcore_gateway_target
      external_name: targetID
      for_provider: {gatewayIdentifier: gatewayIdentifier}
      observed_id: targetId

  Memory:
    title: AgentCore memory
    keys:
      id: {label: Memory ID, help: The ID that AWS gave the memory., read: item.id}
    identifier_help: The memory's name, ID or ARN.
    arn_pattern: 'bedrock-agentcore:memory/(?P<id>[\w-]+)'
    accepts: ['(?P<id>[\w-]+-\w{10})']
    searchable: true
    list: {call: ListMemories, result: memories}
    tags: *tags
    read:
      arn: item.arn
      # The listing has no name, but an ID is the name and a suffix.
      name: before_last(item.id, '-')
      details: {status: item.status}
      skip:
        deleting: item.status == 'DELETING'
        managed: item.managedByResourceArn
    ack: {plural: memories, required: [id], spec_required: [eventExpiryDuration, name], status_identity: {id: id}}
    crossplane:
      group: bedrockagentcore
      kind: Memory
      plural: memories
      terraform: aws_bedrockagentcore_memory
      external_name: id

  PolicyEngine:
    title: AgentCore policy engine
    keys:
      id: {label: Policy engine ID, help: The ID that AWS gave the policy engine., read: item.policyEngineId}
    identifier_help: The policy engine's name, ID or ARN.
    arn_pattern: 'bedrock-agentcore:policy-engine/(?P<id>[\w-]+)'
    accepts: ['(?P<id>[\w-]+-\w{10})']
    searchable: true
    # Summaries need no access to the engine's KMS key.
    list: {call: ListPolicyEngineSummaries, result: policyEngines}
    tags: *tags
    read:
      arn: item.policyEngineArn
      name: item.name
      details: {status: item.status}
      skip: {deleting: item.status == 'DELETING'}
    ack: {plural: policyengines, required: [id], spec_required: [name], status_identity: {id: id}}
    crossplane:
      group: bedrockagentcore
      kind: PolicyEngine
      plural: policyengines
      terraform: aws_bedrockagentcore_policy_engine
      external_name: id
      observed_id: policyEngineId

  Policy:
    title: AgentCore policy
    keys:
      id: {label: Policy ID, help: The ID that AWS gave the policy., read: item.policyId}
      policyEngineID:
        label: Policy engine
        help: The ID of the policy engine that it belongs to.
        read: item.policyEngineId
        refers_to: bedrockagentcorecontrol.PolicyEngine
    identifier_help: The policy's name, ID or ARN.
    arn_pattern: 'bedrock-agentcore:policy-engine/(?P<policyEngineID>[\w-]+)/policy/(?P<id>[\w-]+)'
    accepts: ['(?P<id>[\w-]+-\w{10})']
    searchable: true
    list:
      call: ListPolicySummaries
      each: policyEngineID
      params: {policyEngineId: policyEngineID}
      result: policies
      absent: [ResourceNotFoundException]
    read:
      arn: item.policyArn
      name: item.name
      details: {status: item.status, enforcement: item.enforcementMode}
      skip: {deleting: item.status == 'DELETING'}
    ack:
      plural: policies
      required: [id, policyEngineID]
      spec_required: [definition, name]
      status_identity: {id: id}
    crossplane:
      group: bedrockagentcore
      kind: Policy
      plural: policies
      terraform: aws_bedrockagentcore_policy
      external_name: id
      for_provider: {policyEngineId: policyEngineID}
      observed_id: policyId

  APIKeyCredentialProvider:
    title: AgentCore API key credential provider
    keys:
      name: {label: Credential provider name, help: The name of the credential provider., read: item.name}
    identifier_help: The credential provider's name or ARN.
    arn_pattern: '(bedrock-agentcore|acps):token-vault/[\w.-]+/apikeycredentialprovider/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: ListApiKeyCredentialProviders, result: credentialProviders}
    tags: *tags
    read: {arn: item.credentialProviderArn, name: item.name, details: {created: item.createdTime}}
    ack:
      plural: apikeycredentialproviders
      required: [name]
      spec_required: [apiKey, name]
      caution: ACK does not read the API key, and its CRD rejects a spec without apiKey, so its spec is likely to stay empty.
    crossplane:
      group: bedrockagentcore
      kind: APIKeyCredentialProvider
      plural: apikeycredentialproviders
      terraform: aws_bedrockagentcore_api_key_credential_provider
      external_name: name
      observed_id: name

  WorkloadIdentity:
    title: AgentCore workload identity
    keys:
      name: {label: Workload identity name, help: The name of the workload identity., read: item.name}
    identifier_help: The workload identity's name or ARN.
    arn_pattern: 'bedrock-agentcore:workload-identity-directory/[\w.-]+/workload-identity/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: ListWorkloadIdentities, result: workloadIdentities}
    tags: *tags
    read:
      arn: item.workloadIdentityArn
      name: item.name
      details: {directory: "before_first(after_first(item.workloadIdentityArn, '/'), '/')"}
    ack:
      plural: workloadidentities
      required: [name]
      spec_required: [name]
      caution: &workloadIdentity_caution >-
        AgentCore makes an identity for each runtime and gateway, named after its ID, and manages it itself.
        Do not adopt those.
    crossplane:
      group: bedrockagentcore
      kind: WorkloadIdentity
      plural: workloadidentities
      terraform: aws_bedrockagentcore_workload_identity
      external_name: name
      caution: *workloadIdentity_caution
      observed_id: name
