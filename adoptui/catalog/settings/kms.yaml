Key:
  children: [kms.Alias]
  reads:
    Policy: {call: GetKeyPolicy, params: {KeyId: keyID, PolicyName: "'default'"}, result: Policy}
    KeyRotationEnabled: &rotation
      call: GetKeyRotationStatus
      unless: (item.KeySpec || 'SYMMETRIC_DEFAULT') != 'SYMMETRIC_DEFAULT' || (item.Origin || 'AWS_KMS') != 'AWS_KMS'
      params: {KeyId: keyID}
      result: KeyRotationEnabled
      absent: [UnsupportedOperationException]
    RotationPeriodInDays: {<<: *rotation, result: RotationPeriodInDays}
  volatile:
    - KeyState
    - PendingDeletionWindowInDays
    - CurrentKeyMaterialId
    - MultiRegionConfiguration.ReplicaKeys
    # These follow from KeySpec, and AWS adds to them.
    - EncapsulationAlgorithms
    - EncryptionAlgorithms
    - KeyAgreementAlgorithms
    - MacAlgorithms
    - SigningAlgorithms
  steady: [ValidTo]
  renamed: {enableKeyRotation: KeyRotationEnabled, isEnabled: Enabled, xksKeyId: XksKeyConfiguration.Id}
  directives: [bypassPolicyLockoutSafetyCheck, deletionWindowInDays]
Alias:
  references: {TargetKeyId: kms.Key}
Grant:
  directives: [grantCreationTokens, grantTokens, retireOnDelete]
