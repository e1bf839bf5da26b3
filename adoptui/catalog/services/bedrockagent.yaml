title: Bedrock Agents
client: bedrock-agent
iam_prefix: bedrock
types:
  Agent:
    title: Bedrock agent
    keys:
      agentID: {label: Agent ID, help: The ID that AWS gave the agent., read: item.agentId}
    identifier_help: The agent's name, ID or ARN.
    arn_pattern: 'bedrock:agent/(?P<agentID>[\w-]+)'
    accepts: ['(?P<agentID>[0-9A-Za-z]{10})']
    searchable: true
    list: {call: ListAgents, result: agentSummaries}
    tags: {call: ListTagsForResource, params: {resourceArn: arn}, result: tags, absent: [ResourceNotFoundException]}
    read:
      arn: concat('arn:', partition, ':bedrock:', region, ':', account, ':agent/', item.agentId)
      name: item.agentName
      details: {status: item.agentStatus, latestVersion: item.latestAgentVersion}
      skip: {deleting: item.agentStatus == 'DELETING'}
    ack: {plural: agents, required: [agentID], spec_required: [agentName], status_identity: {agentID: agentID}}
    crossplane:
      group: bedrockagent
      kind: Agent
      plural: agents
      terraform: aws_bedrockagent_agent
      external_name: agentID
