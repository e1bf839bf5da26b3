Broker: {}
