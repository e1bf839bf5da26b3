Collection:
  describe: {call: BatchGetCollection, params: {ids: "[after_last(arn, '/')]"}, result: 'collectionDetails[0]'}
  volatile: [createdDate, failureCode, failureMessage, lastModifiedDate, status]
  renamed: {encryptionConfig.kmsKeyArn: kmsKeyArn}
  covered_by: {encryptionConfig.awsOwnedKey: kmsKeyArn}
SecurityPolicy:
  describe:
    call: GetSecurityPolicy
    params: {name: name, type: type_}
    result: securityPolicyDetail
    absent: [ResourceNotFoundException]
  volatile: [createdDate, lastModifiedDate, policyVersion]
