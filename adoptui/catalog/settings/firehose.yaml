DeliveryStream:
  describe:
    call: DescribeDeliveryStream
    params: {DeliveryStreamName: deliveryStreamName}
    result: DeliveryStreamDescription
    absent: [ResourceNotFoundException]
  # Without the suffix, the destinations have the names that ACK gives them.
  own: >-
    merge(item, {Destinations: item.Destinations[].{
      DestinationId: DestinationId,
      AmazonOpenSearchServerlessDestination: AmazonOpenSearchServerlessDestinationDescription,
      AmazonopensearchserviceDestination: AmazonopensearchserviceDestinationDescription,
      ElasticsearchDestination: ElasticsearchDestinationDescription,
      ExtendedS3Destination: ExtendedS3DestinationDescription,
      HttpEndpointDestination: HttpEndpointDestinationDescription,
      IcebergDestination: IcebergDestinationDescription,
      RedshiftDestination: RedshiftDestinationDescription,
      S3Destination: S3DestinationDescription,
      SnowflakeDestination: SnowflakeDestinationDescription,
      SplunkDestination: SplunkDestinationDescription}})
  volatile:
    - DeliveryStreamEncryptionConfiguration.FailureDescription
    - DeliveryStreamStatus
    - FailureDescription
    - HasMoreDestinations
    - Source.DatabaseSourceDescription.SnapshotInfo
    - VersionId
  steady: [DeliveryStreamEncryptionConfiguration.Status, Source.MSKSourceDescription.ReadFromTimestamp]
  ordered:
    - Destinations.AmazonOpenSearchServerlessDestination.ProcessingConfiguration.Processors
    - Destinations.AmazonopensearchserviceDestination.ProcessingConfiguration.Processors
    - Destinations.ElasticsearchDestination.ProcessingConfiguration.Processors
    - Destinations.ExtendedS3Destination.ProcessingConfiguration.Processors
    - Destinations.HttpEndpointDestination.ProcessingConfiguration.Processors
    - Destinations.IcebergDestination.ProcessingConfiguration.Processors
    - Destinations.RedshiftDestination.ProcessingConfiguration.Processors
    - Destinations.SnowflakeDestination.ProcessingConfiguration.Processors
    - Destinations.SplunkDestination.ProcessingConfiguration.Processors
  references:
    Destinations.AmazonOpenSearchServerlessDestination.CloudWatchLoggingOptions.LogGroupName:
      &logs cloudwatchlogs.LogGroup
    Destinations.AmazonopensearchserviceDestination.CloudWatchLoggingOptions.LogGroupName: *logs
    Destinations.ElasticsearchDestination.CloudWatchLoggingOptions.LogGroupName: *logs
    Destinations.ExtendedS3Destination.CloudWatchLoggingOptions.LogGroupName: *logs
    Destinations.HttpEndpointDestination.CloudWatchLoggingOptions.LogGroupName: *logs
    Destinations.IcebergDestination.CloudWatchLoggingOptions.LogGroupName: *logs
    Destinations.RedshiftDestination.CloudWatchLoggingOptions.LogGroupName: *logs
    Destinations.SnowflakeDestination.CloudWatchLoggingOptions.LogGroupName: *logs
    Destinations.SplunkDestination.CloudWatchLoggingOptions.LogGroupName: *logs
  renamed:
    destinationId: Destinations.DestinationId
    httpEndpointDestinationConfiguration: Destinations.HttpEndpointDestination
    httpEndpointDestinationConfiguration.s3Configuration:
      Destinations.HttpEndpointDestination.S3DestinationDescription
    kinesisSourceConfiguration: Source.KinesisStreamSourceDescription
    mskSourceConfiguration: Source.MSKSourceDescription
    name: DeliveryStreamName
    serverSideEncryption: DeliveryStreamEncryptionConfiguration
  covered_by:
    destination: Destinations
    elasticsearchConfiguration: Destinations.ElasticsearchDestination
    extendedS3Configuration: Destinations.ExtendedS3Destination
    httpEndpointConfiguration: Destinations.HttpEndpointDestination
    icebergConfiguration: Destinations.IcebergDestination
    opensearchConfiguration: Destinations.AmazonopensearchserviceDestination
    opensearchserverlessConfiguration: Destinations.AmazonOpenSearchServerlessDestination
    redshiftConfiguration: Destinations.RedshiftDestination
    serverSideEncryption.enabled: DeliveryStreamEncryptionConfiguration.Status
    snowflakeConfiguration: Destinations.SnowflakeDestination
    splunkConfiguration: Destinations.SplunkDestination
  unreturned:
    - httpEndpointConfiguration.accessKey
    - httpEndpointDestinationConfiguration.endpointConfiguration.accessKey
    - redshiftConfiguration.password
    - snowflakeConfiguration.keyPassphrase
    - snowflakeConfiguration.privateKey
  directives: [versionId]
