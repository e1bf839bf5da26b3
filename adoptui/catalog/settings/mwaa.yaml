Environment:
  volatile: [LastUpdate, Status]
  references: {KmsKey: kms.Key}
  directives: [workerReplacementStrategy]
