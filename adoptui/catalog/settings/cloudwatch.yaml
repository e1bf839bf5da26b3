MetricAlarm: {}
Dashboard: {}
MetricStream: {}
