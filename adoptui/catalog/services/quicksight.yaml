title: QuickSight
client: quicksight
iam_prefix: quicksight
types:
  Analysis:
    title: QuickSight analysis
    keys:
      id: {label: Analysis ID, help: 'The ID of the analysis, which ends its ARN.', read: item.AnalysisId}
      awsAccountID: &awsAccountID {label: AWS account, help: The ID of the account that it is in., read: account}
    identifier_help: The analysis's name, ID or ARN.
    arn_pattern: quicksight:analysis/(?P<id>.+)
    accepts: ['(?P<id>[\w-]+)']
    searchable: true
    restored_by: RestoreAnalysis
    list:
      call: ListAnalyses
      params: {AwsAccountId: account, MaxResults: '`100`'}
      result: AnalysisSummaryList
      # What an account that has not signed up is told.
      absent: &absent [UnsupportedUserEditionException, ResourceNotFoundException]
    tags: &tags
      call: ListTagsForResource
      params: {ResourceArn: arn}
      result: Tags
      absent: [ResourceNotFoundException]
    read: {arn: item.Arn, name: item.Name, details: {status: item.Status}, skip: {deleting: item.Status == 'DELETED'}}
    ack: {plural: analyses, required: [id, awsAccountID], spec_required: [awsAccountID, id, name]}

  Dashboard:
    title: QuickSight dashboard
    keys:
      id: {label: Dashboard ID, help: 'The ID of the dashboard, which ends its ARN.', read: item.DashboardId}
      awsAccountID: *awsAccountID
    identifier_help: The dashboard's name, ID or ARN.
    arn_pattern: quicksight:dashboard/(?P<id>.+)
    accepts: ['(?P<id>[\w-]+)']
    searchable: true
    list:
      call: ListDashboards
      params: {AwsAccountId: account, MaxResults: '`100`'}
      result: DashboardSummaryList
      absent: *absent
    tags: *tags
    read: {arn: item.Arn, name: item.Name, details: {publishedVersion: item.PublishedVersionNumber}}
    ack: {plural: dashboards, required: [id, awsAccountID], spec_required: [awsAccountID, id, name]}

  DataSet:
    title: QuickSight dataset
    keys:
      id: {label: Dataset ID, help: 'The ID of the dataset, which ends its ARN.', read: item.DataSetId}
      awsAccountID: *awsAccountID
    identifier_help: The dataset's name, ID or ARN.
    arn_pattern: quicksight:dataset/(?P<id>.+)
    accepts: ['(?P<id>[\w-]+)']
    searchable: true
    list:
      call: ListDataSets
      params: {AwsAccountId: account, MaxResults: '`100`'}
      result: DataSetSummaries
      absent: *absent
    tags: *tags
    read: {arn: item.Arn, name: item.Name, details: {importMode: item.ImportMode}}
    ack:
      plural: datasets
      required: [id, awsAccountID]
      spec_required: [awsAccountID, id, importMode, name, physicalTableMap]
      caution: AWS's API cannot describe a dataset made from an uploaded file, so ACK cannot adopt one.

  DataSource:
    title: QuickSight data source
    keys:
      id: {label: Data source ID, help: 'The ID of the data source, which ends its ARN.', read: item.DataSourceId}
      awsAccountID: *awsAccountID
    identifier_help: The data source's name, ID or ARN.
    arn_pattern: quicksight:datasource/(?P<id>.+)
    accepts: ['(?P<id>[\w-]+)']
    searchable: true
    list:
      call: ListDataSources
      params: {AwsAccountId: account, MaxResults: '`100`'}
      result: DataSources
      absent: *absent
    tags: *tags
    read:
      arn: item.Arn
      name: item.Name
      details: {type: item.Type, status: item.Status}
      skip: {deleting: item.Status == 'DELETED'}
    ack: {plural: datasources, required: [id, awsAccountID], spec_required: [awsAccountID, id, name, type]}
