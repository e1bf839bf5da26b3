# Marks that no CRD shows. They are added to those generated into handover.json.
ack:ecs.TaskDefinition:
  secrets: [containerDefinitions.logConfiguration.options]
ack:eventbridge.Rule:
  secrets: [targets.httpParameters.headerParameters, targets.httpParameters.queryStringParameters]
ack:lambda.Function:
  unreadable: [code.s3Bucket, code.s3Key, code.zipFile]
ack:mwaa.Environment:
  secrets: [airflowConfigurationOptions]
ack:pipes.Pipe:
  secrets: [enrichmentParameters.httpParameters.headerParameters, enrichmentParameters.httpParameters.queryStringParameters,
    targetParameters.httpParameters.headerParameters, targetParameters.httpParameters.queryStringParameters]
ack:sns.PlatformEndpoint:
  secrets: [token]
ack:ssm.Parameter:
  secrets: [value]
crossplane:lambda.Function:
  unreadable: [s3Bucket, s3Key]
crossplane:pipes.Pipe:
  secrets: [enrichmentParameters.httpParameters.headerParameters, enrichmentParameters.httpParameters.queryStringParameters,
    targetParameters.httpParameters.headerParameters, targetParameters.httpParameters.queryStringParameters]
crossplane:ssm.Parameter:
  secrets: [insecureValue]
