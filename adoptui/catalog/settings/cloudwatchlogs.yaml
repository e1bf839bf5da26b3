LogGroup:
  reads:
    subscriptionFilters:
      call: DescribeSubscriptionFilters
      unless: item.logGroupClass == 'INFREQUENT_ACCESS'
      params: {logGroupName: name}
      result: subscriptionFilters
  volatile: [creationTime, inheritedProperties, metricFilterCount, storedBytes, subscriptionFilters.creationTime]
  steady: [dataProtectionStatus, subscriptionFilters.otlpDestination]
  renamed: {retentionDays: retentionInDays}
  directives: [skipDestroy]
