title: Lambda
client: lambda
iam_prefix: lambda
types:
  Function:
    title: Lambda function
    keys:
      name:
        label: Function name
        help: The name of the function, without a version or alias.
        read: item.FunctionName
    identifier_help: The function's name, or its ARN without a version or alias.
    arn_pattern: 'lambda:function:(?P<name>[\w-]+)(:\$LATEST)?'
    arn_suffix: ':\$LATEST$'
    accepts: ['((?P<account>\d{12}):function:)?(?P<name>[\w-]+)(:\$LATEST)?']
    list:
      call: ListFunctions
      result: Functions
    get:
      call: GetFunctionConfiguration  # GetFunction would also hand out a link to the code
      params: {FunctionName: name}
      result: '@'
      absent: [ResourceNotFoundException]
    tags:
      call: ListTags
      params: {Resource: arn}
      result: Tags
      absent: [ResourceNotFoundException]
    read:
      arn: concat('arn:', partition, ':lambda:', region, ':', account, ':function:', item.FunctionName)
      name: item.FunctionName
      details: {runtime: item.Runtime, packageType: item.PackageType, memorySize: item.MemorySize}
    ack:
      plural: functions
      required: [name]
      spec_required: [code, name]
      caution: >-
        ACK copies the function's environment variables into the custom resource, where anyone who can read
        the namespace sees them.
    crossplane: {group: lambda, kind: Function, plural: functions, terraform: aws_lambda_function, external_name: name}

  Alias:
    title: Lambda alias
    keys:
      name: {label: Alias name, help: The name of the alias within its function., read: item.Name, never_has: ':'}
      functionName: &function
        label: Function
        help: The name of the function, without a version or alias.
        read: functionName
        refers_to: lambda.Function
    identifier_help: The alias's name, function:alias, or its ARN.
    arn_pattern: 'lambda:function:(?P<functionName>[\w-]+):(?P<name>(?!\d+$)[\w-]+)'
    accepts: ['((?P<functionName>[\w-]+)[:/])?(?P<name>[\w-]+)']
    list:
      call: ListAliases
      each: functionName
      params: {FunctionName: functionName}
      result: Aliases
      absent: [ResourceNotFoundException]
    read:
      arn: item.AliasArn
      name: concat(functionName, ':', item.Name)
      details: {functionVersion: item.FunctionVersion, description: item.Description}
    ack: {plural: aliases, required: [name, functionName], spec_required: [functionVersion, name], name_or_arn: [functionName]}
    crossplane:
      group: lambda
      kind: Alias
      plural: aliases
      terraform: aws_lambda_alias
      external_name: name
      terraform_id: arn
      for_provider: {functionName: functionName}
      separator: ':'

  Version:
    title: Lambda function version
    keys:
      functionName: {<<: *function, read: item.FunctionName}
      version: {label: Version, help: The number of the published version., read: item.Version}
    identifier_help: The function's name, function:version, or the version's ARN.
    arn_pattern: 'lambda:function:(?P<functionName>[\w-]+):(?P<version>\d+)'
    accepts: ['(?P<functionName>[\w-]+)(:(?P<version>\d+))?']
    list: {call: ListFunctions, params: {FunctionVersion: "'ALL'"}, result: Functions}
    get:
      call: GetFunctionConfiguration
      params: {FunctionName: functionName, Qualifier: version}
      result: '@'
      absent: [ResourceNotFoundException]
    read:
      arn: concat('arn:', partition, ':lambda:', region, ':', account, ':function:', functionName, ':', version)
      name: concat(functionName, ':', version)
      details: {description: item.Description, runtime: item.Runtime}
      skip: {other_type: item.Version == '$LATEST'}
    ack:
      plural: versions
      required: [functionName]
      spec_required: []
      narrowing: [version]
      reports_arn: false
      status_identity: {version: version}
      spec_identity: {functionName: functionName}
      caution: >-
        ACK copies the version's environment variables into the custom resource, where anyone who can read
        the namespace sees them.

  FunctionURLConfig:
    title: Lambda function URL
    keys:
      functionName:
        <<: *function
        read: before_first(after_first(item.FunctionArn, ':function:'), ':')
      qualifier:
        label: Alias
        help: The alias that the URL invokes, if it has one.
        read: (contains(after_first(item.FunctionArn, ':function:'), ':') && after_last(item.FunctionArn, ':')) || `null`
        optional: true
    identifier_help: The function's name, or function:alias.
    accepts: ['(?P<functionName>[\w-]+)([:/](?P<qualifier>[\w-]+))?']
    list:
      call: ListFunctionUrlConfigs
      each: functionName
      params: {FunctionName: functionName}
      result: FunctionUrlConfigs
      absent: [ResourceNotFoundException]
    read:
      name: after_first(item.FunctionArn, ':function:')
      # Not the URL: without authentication, to know it is to be able to invoke the function.
      details: {authType: item.AuthType, invokeMode: item.InvokeMode}
    ack:
      plural: functionurlconfigs
      required: [functionName]
      spec_required: [authType]
      spec_identity: {functionName: functionName, qualifier: qualifier}
    crossplane:
      group: lambda
      kind: FunctionURL
      plural: functionurls
      terraform: aws_lambda_function_url
      external_name: concat(functionName, '/', qualifier) || functionName
      name_form: {help: 'Give the function''s name, or function/alias.'}
      for_provider: {functionName: functionName, qualifier: qualifier}

  EventSourceMapping:
    title: Lambda event source mapping
    keys:
      uuid: {label: Mapping UUID, help: The UUID of the event source mapping., read: item.UUID}
    identifier_help: The mapping's UUID, its ARN, or its name in the inventory.
    arn_pattern: 'lambda:event-source-mapping:(?P<uuid>[0-9a-f-]{36})'
    accepts: ['(?P<uuid>[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12})']
    searchable: true
    list: {call: ListEventSourceMappings, result: EventSourceMappings}
    get: {call: GetEventSourceMapping, params: {UUID: uuid}, result: '@', absent: [ResourceNotFoundException]}
    tags: &tags {call: ListTags, params: {Resource: arn}, result: Tags, absent: [ResourceNotFoundException]}
    read:
      arn: concat('arn:', partition, ':lambda:', region, ':', account, ':event-source-mapping:', item.UUID)
      name: >-
        concat(after_last(before_first(item.EventSourceArn, '/stream/'), ':') || 'Kafka', ' to ',
        after_first(item.FunctionArn, ':function:'))
      details: {eventSourceARN: item.EventSourceArn, functionARN: item.FunctionArn, state: item.State}
      skip: {deleting: item.State == 'Deleting'}
    ack: {plural: eventsourcemappings, required: [uuid], spec_required: [], status_identity: {uuid: uuid}}
    crossplane:
      group: lambda
      kind: EventSourceMapping
      plural: eventsourcemappings
      terraform: aws_lambda_event_source_mapping
      external_name: uuid

  CodeSigningConfig:
    title: Lambda code signing configuration
    keys:
      arn:
        label: Configuration ARN
        help: The ARN of the code signing configuration.
        read: item.CodeSigningConfigArn
        holds: arn
    identifier_help: The configuration's ID (csc-…) or ARN.
    arn_pattern: 'lambda:code-signing-config:csc-\w+'
    searchable: true
    list: {call: ListCodeSigningConfigs, result: CodeSigningConfigs}
    get:
      call: GetCodeSigningConfig
      params: {CodeSigningConfigArn: arn}
      result: CodeSigningConfig
      absent: [ResourceNotFoundException]
    tags: *tags
    read:
      arn: item.CodeSigningConfigArn
      name: item.CodeSigningConfigId
      details: {description: item.Description, untrustedCode: item.CodeSigningPolicies.UntrustedArtifactOnDeployment}
    ack: {plural: codesigningconfigs, required: [arn], spec_required: [allowedPublishers], by_arn: true}
    crossplane:
      group: lambda
      kind: CodeSigningConfig
      plural: codesigningconfigs
      terraform: aws_lambda_code_signing_config
      external_name: arn

  LayerVersion:
    title: Lambda layer
    keys:
      layerName:
        label: Layer name
        help: The name of the layer. Its latest version is the one that is adopted.
        read: item.LayerName
        never_has: ':'
    identifier_help: The layer's name or ARN.
    arn_pattern: 'lambda:layer:(?P<layerName>[\w-]+)(:\d+)?'
    arn_suffix: '(?<!:layer):\d+$'
    accepts: ['(?P<layerName>[\w-]+)']
    list: {call: ListLayers, result: Layers}
    read:
      arn: item.LatestMatchingVersion.LayerVersionArn
      name: item.LayerName
      details: {version: item.LatestMatchingVersion.Version, description: item.LatestMatchingVersion.Description}
      skip:
        deleting: item.State == 'Deleting'
        inactive: "!(item.LatestMatchingVersion)"
    ack:
      plural: layerversions
      required: [layerName]
      spec_required: [content, layerName]
      refuse:
        ACK needs a version number to find a layer, and adoption has no way to give it one.: '`true`'
    crossplane:
      group: lambda
      kind: LayerVersion
      plural: layerversions
      terraform: aws_lambda_layer_version
      external_name: arn
      name_form: {holds: arn, help: Give the ARN of the layer's version.}
