Queue:
  describe:
    call: GetQueueAttributes
    params: {QueueUrl: queueURL, AttributeNames: "['All']"}
    result: Attributes
    absent: [AWS.SimpleQueueService.NonExistentQueue, QueueDoesNotExist]
  volatile:
    - ApproximateNumberOfMessages
    - ApproximateNumberOfMessagesDelayed
    - ApproximateNumberOfMessagesNotVisible
    - CreatedTimestamp
    - LastModifiedTimestamp
  references: {KmsMasterKeyId: kms.Key}
  renamed:
    maxMessageSize: MaximumMessageSize
    messageRetentionSeconds: MessageRetentionPeriod
    receiveWaitTimeSeconds: ReceiveMessageWaitTimeSeconds
    visibilityTimeoutSeconds: VisibilityTimeout
  covered_by: {name: QueueArn, queueName: QueueArn}
QueuePolicy:
  own: '{Policy: item}'
QueueRedrivePolicy: {}
QueueRedriveAllowPolicy: {}
