MetricAlarm:
  volatile: [EvaluationState, StateReason, StateReasonData, StateValue]
  renamed: {metricQuery: Metrics, metricQuery.metric: Metrics.MetricStat}
Dashboard:
  describe: {call: GetDashboard, params: {DashboardName: dashboardName}, result: '@', absent: [ResourceNotFound]}
MetricStream:
  describe: {call: GetMetricStream, params: {Name: name}, result: '@', absent: [ResourceNotFoundException]}
  steady: [State]  # running until somebody stops it
