Agent:
  describe: {call: GetAgent, params: {agentId: agentID}, result: agent, absent: [ResourceNotFoundException]}
  # AWS also returns its default prompts, which it revises.
  own: >-
    merge(item, {promptOverrideConfiguration: item.promptOverrideConfiguration.{
      overrideLambda: overrideLambda,
      promptConfigurations: promptConfigurations[?promptCreationMode == 'OVERRIDDEN' || parserMode == 'OVERRIDDEN']}})
  volatile: [agentStatus, clientToken, failureReasons, recommendedActions]
  secrets: [promptOverrideConfiguration]
  renamed:
    promptOverrideConfiguration.promptConfigurations.inferenceConfiguration.maxLength:
      promptOverrideConfiguration.promptConfigurations.inferenceConfiguration.maximumLength
  directives: [prepareAgent, skipResourceInUseCheck]
