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
  not_references: [RedriveAllowPolicy]
  renamed:
    maxMessageSize: MaximumMessageSize
    messageRetentionSeconds: MessageRetentionPeriod
    receiveWaitTimeSeconds: ReceiveMessageWaitTimeSeconds
    visibilityTimeoutSeconds: VisibilityTimeout
  covered_by: {name: QueueArn, queueName: QueueArn}
QueuePolicy:
  own: '{Policy: item}'
QueueRedrivePolicy:
  own: '{RedrivePolicy: item}'
QueueRedriveAllowPolicy:
  own: '{RedriveAllowPolicy: item}'
  not_references: [RedriveAllowPolicy]
