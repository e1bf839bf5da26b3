ConfigurationSet:
  describe:
    call: DescribeConfigurationSet
    params:
      ConfigurationSetName: name
      ConfigurationSetAttributeNames: "['deliveryOptions', 'reputationOptions', 'trackingOptions']"
    result: '@'
    absent: [ConfigurationSetDoesNotExist]
  own: >-
    merge(item.ConfigurationSet,
      {DeliveryOptions: item.DeliveryOptions, ReputationOptions: item.ReputationOptions,
       TrackingOptions: item.TrackingOptions})
  renamed:
    reputationMetricsEnabled: ReputationOptions.ReputationMetricsEnabled
    sendingEnabled: ReputationOptions.SendingEnabled
