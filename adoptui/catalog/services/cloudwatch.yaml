title: CloudWatch
client: cloudwatch
iam_prefix: cloudwatch
types:
  MetricAlarm:
    title: CloudWatch metric alarm
    keys:
      name: {label: Alarm name, help: The name of the metric alarm., read: item.AlarmName}
    identifier_help: The alarm's name or ARN.
    arn_pattern: 'cloudwatch:alarm:(?P<name>.+)'
    accepts: ['(?P<name>[^\x00-\x1f\ud800-\udfff]{1,255})']
    list: {call: DescribeAlarms, params: {AlarmNames: '[name]', MaxRecords: '`100`'}, result: MetricAlarms}
    tags: &tags {call: ListTagsForResource, params: {ResourceARN: arn}, result: Tags, absent: [ResourceNotFoundException]}
    read:
      arn: item.AlarmArn
      name: item.AlarmName
      details: {namespace: item.Namespace, metric: item.MetricName, threshold: item.Threshold}
      skip: {managed: "starts_with(item.AlarmName, 'TargetTracking-')"}  # a scaling policy makes and replaces these
    ack: {plural: metricalarms, required: [name], spec_required: [name], reports_arn: false, spec_identity: {name: name}}
    crossplane:
      group: cloudwatch
      kind: MetricAlarm
      plural: metricalarms
      terraform: aws_cloudwatch_metric_alarm
      external_name: name

  Dashboard:
    title: CloudWatch dashboard
    scope: global
    keys:
      dashboardName: {label: Dashboard name, help: The name of the dashboard., read: item.DashboardName}
    identifier_help: The dashboard's name or ARN.
    arn_pattern: 'cloudwatch:dashboard/(?P<dashboardName>[\w-]+)'
    accepts: ['(?P<dashboardName>[\w-]+)']
    list: {call: ListDashboards, params: {DashboardNamePrefix: dashboardName}, result: DashboardEntries}
    tags: *tags
    read:
      arn: item.DashboardArn
      name: item.DashboardName
      details: {readFrom: region}  # every region serves it, and Crossplane must be given one
    ack: {plural: dashboards, required: [dashboardName], spec_required: [dashboardBody, dashboardName]}
    crossplane:
      group: cloudwatch
      kind: Dashboard
      plural: dashboards
      terraform: aws_cloudwatch_dashboard
      external_name: dashboardName
      for_provider: {region: details.readFrom}

  MetricStream:
    title: CloudWatch metric stream
    keys:
      name: {label: Stream name, help: The name of the metric stream., read: item.Name}
    identifier_help: The stream's name or ARN.
    arn_pattern: 'cloudwatch:metric-stream/(?P<name>[\w-]+)'
    accepts: ['(?P<name>[\w-]+)']
    list: {call: ListMetricStreams, pages: {NextToken: NextToken}, result: Entries}
    tags: *tags
    read:
      arn: item.Arn
      name: item.Name
      details: {firehoseARN: item.FirehoseArn, outputFormat: item.OutputFormat, state: item.State}
    ack: {plural: metricstreams, required: [name], spec_required: [name, outputFormat]}
    crossplane:
      group: cloudwatch
      kind: MetricStream
      plural: metricstreams
      terraform: aws_cloudwatch_metric_stream
      external_name: name
