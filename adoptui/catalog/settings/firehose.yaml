DeliveryStream: {}
