Analysis:
  describe:
    call: DescribeAnalysis
    params: &analysis {AwsAccountId: account, AnalysisId: id}
    result: Analysis
    absent: &gone [ResourceNotFoundException]
  reads:
    DataSetIdentifierDeclarations:
      call: DescribeAnalysisDefinition
      action: quicksight:DescribeAnalysis
      params: *analysis
      result: Definition.DataSetIdentifierDeclarations
      absent: &absent [ResourceNotFoundException, UnsupportedUserEditionException]
    Folders: &folders
      call: ListFoldersForResource
      params: {AwsAccountId: account, ResourceArn: arn}
      result: Folders
      absent: *absent
    Permissions: {call: DescribeAnalysisPermissions, params: *analysis, result: Permissions, absent: *absent}
  volatile: [Errors, Status]
  steady: [Sheets]
  ordered: [Sheets]
  renamed:
    folderARNs: Folders
    sourceEntity.sourceTemplate.dataSetReferences.dataSetARN: DataSetIdentifierDeclarations.DataSetArn
    sourceEntity.sourceTemplate.dataSetReferences.dataSetPlaceholder: DataSetIdentifierDeclarations.Identifier
  unreturned: [parameters, sourceEntity.sourceTemplate.arn]
  directives: [validationStrategy]
Dashboard:
  describe:
    call: DescribeDashboard
    params: &dashboard {AwsAccountId: account, DashboardId: id}
    result: Dashboard
    absent: *gone
  reads:
    Definition:
      call: DescribeDashboardDefinition
      action: quicksight:DescribeDashboard
      params: *dashboard
      result: >-
        {DashboardPublishOptions: DashboardPublishOptions,
         DataSetIdentifierDeclarations: Definition.DataSetIdentifierDeclarations}
      absent: *absent
    Folders: *folders
    Sharing:
      call: DescribeDashboardPermissions
      params: *dashboard
      result: '{Permissions: Permissions, LinkSharingConfiguration: LinkSharingConfiguration}'
      absent: *absent
  volatile: [Version.Arn, Version.Errors, Version.Status, Version.VersionNumber]
  steady: [Version.Sheets]
  ordered: [Version.Sheets]
  renamed:
    folderARNs: Folders
    linkSharingConfiguration: Sharing.LinkSharingConfiguration
    permissions: Sharing.Permissions
    publishOptions: Definition.DashboardPublishOptions
    sourceEntity.sourceTemplate.arn: Version.SourceEntityArn
    sourceEntity.sourceTemplate.dataSetReferences.dataSetARN: Definition.DataSetIdentifierDeclarations.DataSetArn
    sourceEntity.sourceTemplate.dataSetReferences.dataSetPlaceholder:
      Definition.DataSetIdentifierDeclarations.Identifier
    themeARN: Version.ThemeArn
    versionDescription: Version.Description
  unreturned: [parameters]
  directives: [validationStrategy]
DataSet:
  # AWS refuses this for an uploaded file, whose settings so stay unread.
  describe:
    call: DescribeDataSet
    params: &dataSet {AwsAccountId: account, DataSetId: id}
    result: DataSet
    absent: *gone
  reads:
    Folders: *folders
    Permissions: {call: DescribeDataSetPermissions, params: *dataSet, result: Permissions, absent: *absent}
  volatile: [ConsumedSpiceCapacityInBytes]
  steady:
    - DataPrepConfiguration
    - DatasetParameters.DateTimeDatasetParameter.DefaultValues.StaticValues
    - LogicalTableMap
    - RowLevelPermissionDataSet.Status
    - RowLevelPermissionTagConfiguration.Status
    - SemanticModelConfiguration
  ordered: [LogicalTableMap.*.DataTransforms, OutputColumns, PhysicalTableMap.*.S3Source.InputColumns]
  renamed: {folderARNs: Folders, parameters: DatasetParameters, usageConfiguration: DataSetUsageConfiguration}
DataSource:
  describe:
    call: DescribeDataSource
    params: &dataSource {AwsAccountId: account, DataSourceId: id}
    result: DataSource
    absent: *gone
  reads:
    Folders: *folders
    Permissions: {call: DescribeDataSourcePermissions, params: *dataSource, result: Permissions, absent: *absent}
  volatile: [CredentialStatus, ErrorInfo, Status]
  references:
    DataSourceParameters.AthenaParameters.WorkGroup: athena.WorkGroup
    DataSourceParameters.RdsParameters.InstanceId: rds.DBInstance
    DataSourceParameters.S3Parameters.ManifestFileLocation.Bucket: s3.Bucket
  renamed:
    credentials.credentialPair.alternateDataSourceParameters: AlternateDataSourceParameters
    credentials.secretARN: SecretArn
    folderARNs: Folders
    parameters: DataSourceParameters
  unreturned:
    - credentials.copySourceARN
    - credentials.credentialPair.password
    - credentials.credentialPair.username
    - credentials.keyPairCredentials
    - credentials.webProxyCredentials
