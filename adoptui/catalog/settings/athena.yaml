WorkGroup:
  describe:
    {call: GetWorkGroup, params: {WorkGroup: name}, result: WorkGroup, absent: ['InvalidRequestException: not found']}
  volatile: [Configuration.EngineVersion.EffectiveEngineVersion]  # Athena upgrades it under AUTO
  plain: [Configuration.MonitoringConfiguration.CloudWatchLoggingConfiguration.LogTypes]
  references: {Configuration.ResultConfiguration.EncryptionConfiguration.KmsKey: kms.Key}
  renamed:
    configuration.monitoringConfiguration.cloudWatchLoggingConfiguration.logType:
      Configuration.MonitoringConfiguration.CloudWatchLoggingConfiguration.LogTypes
    configuration.resultConfiguration.encryptionConfiguration.kmsKeyArn:
      Configuration.ResultConfiguration.EncryptionConfiguration.KmsKey
  directives:
    - configuration.engineVersion.effectiveEngineVersion  # in ACK's spec, but read-only in AWS
    - forceDestroy
DataCatalog:
  describe:
    {call: GetDataCatalog, params: {Name: name}, result: DataCatalog, absent: ['InvalidRequestException: not found']}
  volatile: [Error, Status]
PreparedStatement:
  describe:
    call: GetPreparedStatement
    params: {StatementName: name, WorkGroup: workGroup}
    result: PreparedStatement
    absent: [ResourceNotFoundException, 'InvalidRequestException: not found']
