Pipe:
  describe: {call: DescribePipe, params: {Name: name}, result: '@', absent: [NotFoundException]}
  volatile: [CurrentState, StateReason]
  steady: [SourceParameters.KinesisStreamParameters.StartingPositionTimestamp]
  ordered:
    - EnrichmentParameters.HttpParameters.PathParameterValues
    - TargetParameters.EcsTaskParameters.PlacementStrategy
    - TargetParameters.HttpParameters.PathParameterValues
    - TargetParameters.RedshiftDataParameters.Sqls
  references: {KmsKeyIdentifier: kms.Key, LogConfiguration.S3LogDestination.BucketName: s3.Bucket}
  renamed:
    targetParameters.sagemakerPipelineParameters.pipelineParameter:
      TargetParameters.SageMakerPipelineParameters.PipelineParameterList
