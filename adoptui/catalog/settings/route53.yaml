HostedZone: {}
HealthCheck: {}
RecordSet: {}
