Topic: {}
Subscription: {}
PlatformApplication: {}
PlatformEndpoint: {}
TopicPolicy: {}
