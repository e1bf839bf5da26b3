BackupVault:
  volatile: [NumberOfRecoveryPoints, VaultState]
  renamed: {kmsKeyArn: EncryptionKeyArn}
  directives: [forceDestroy]
BackupPlan:
  describe: {call: GetBackupPlan, params: {BackupPlanId: id}, result: '@', absent: [ResourceNotFoundException]}
  own: >-
    merge(item.BackupPlan,
      {AdvancedBackupSettings: item.AdvancedBackupSettings, CreatorRequestId: item.CreatorRequestId})
  volatile: [Rules.RuleId]  # an update gives each rule a new one
  references: {Rules.TargetBackupVaultName: backup.BackupVault}
  renamed:
    name: BackupPlanName
    rule.completionWindow: Rules.CompletionWindowMinutes
    rule.copyAction.destinationVaultArn: Rules.CopyActions.DestinationBackupVaultArn
    rule.copyAction.lifecycle.coldStorageAfter: Rules.CopyActions.Lifecycle.MoveToColdStorageAfterDays
    rule.copyAction.lifecycle.deleteAfter: Rules.CopyActions.Lifecycle.DeleteAfterDays
    rule.lifecycle.coldStorageAfter: Rules.Lifecycle.MoveToColdStorageAfterDays
    rule.lifecycle.deleteAfter: Rules.Lifecycle.DeleteAfterDays
    rule.schedule: Rules.ScheduleExpression
    rule.startWindow: Rules.StartWindowMinutes
    rule.targetVaultName: Rules.TargetBackupVaultName
BackupSelection:
  describe:
    call: GetBackupSelection
    params: {BackupPlanId: backupPlanID, SelectionId: id}
    result: '@'
    absent: [ResourceNotFoundException, 'InvalidParameterValueException: Cannot find Backup plan']
  own: 'merge(item.BackupSelection, {BackupPlanId: item.BackupPlanId, CreatorRequestId: item.CreatorRequestId})'
  renamed:
    condition.stringEquals.key: Conditions.StringEquals.ConditionKey
    condition.stringEquals.value: Conditions.StringEquals.ConditionValue
    condition.stringLike.key: Conditions.StringLike.ConditionKey
    condition.stringLike.value: Conditions.StringLike.ConditionValue
    condition.stringNotEquals.key: Conditions.StringNotEquals.ConditionKey
    condition.stringNotEquals.value: Conditions.StringNotEquals.ConditionValue
    condition.stringNotLike.key: Conditions.StringNotLike.ConditionKey
    condition.stringNotLike.value: Conditions.StringNotLike.ConditionValue
    name: SelectionName
    planId: BackupPlanId
    selectionTag.key: ListOfTags.ConditionKey
    selectionTag.type: ListOfTags.ConditionType
    selectionTag.value: ListOfTags.ConditionValue
