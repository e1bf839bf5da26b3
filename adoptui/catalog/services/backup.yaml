title: AWS Backup
client: backup
iam_prefix: backup
types:
  BackupVault:
    title: Backup vault
    keys:
      name: {label: Vault name, help: The name of the vault., read: item.BackupVaultName}
    identifier_help: The vault's name or ARN.
    arn_pattern: 'backup:backup-vault:(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    # DescribeBackupVault answers "access denied" for a vault that does not exist.
    list: {call: ListBackupVaults, result: BackupVaultList}
    tags: &tags
      call: ListTags
      params: {ResourceArn: arn}
      result: Tags
      pages: {NextToken: NextToken}
      absent: [ResourceNotFoundException]
    read:
      arn: item.BackupVaultArn
      name: item.BackupVaultName
      details: {locked: item.Locked, encryptionKey: item.EncryptionKeyArn}
      # EFS's automatic vault, and the types of vault that neither controller's kind makes.
      skip:
        managed: starts_with(item.BackupVaultName, 'aws/') || (item.VaultType && item.VaultType != 'BACKUP_VAULT')
      aws_owned: item.BackupVaultName == 'Default'
    ack: {plural: backupvaults, required: [name], spec_required: [name]}
    crossplane: {group: backup, kind: Vault, plural: vaults, terraform: aws_backup_vault, external_name: name}

  BackupPlan:
    title: Backup plan
    keys:
      id: {label: Plan ID, help: The ID that AWS gave the plan., read: item.BackupPlanId}
    identifier_help: The plan's name, ID or ARN.
    arn_pattern: 'backup:backup-plan:(?P<id>[\w-]+)'
    accepts: ['(?P<id>[\w-]+)']
    searchable: true
    list: {call: ListBackupPlans, result: BackupPlansList}
    tags: *tags
    read:
      arn: item.BackupPlanArn
      name: item.BackupPlanName
      details: {created: item.CreationDate}
      skip:
        deleting: item.DeletionDate
        managed: starts_with(item.BackupPlanName, 'aws/')
    ack:
      plural: backupplans
      required: [id]
      status_identity: {id: id}
      reports_arn: false
      other_fields: {versionID: {help: 'A version to read. Without it, ACK reads the latest.'}}
    crossplane: {group: backup, kind: Plan, plural: plans, terraform: aws_backup_plan, external_name: id}

  BackupSelection:
    title: Backup selection
    keys:
      id: {label: Selection ID, help: The ID that AWS gave the selection., read: item.SelectionId}
      backupPlanID:
        label: Backup plan
        help: The ID of the plan that the selection belongs to.
        read: item.BackupPlanId
        refers_to: backup.BackupPlan
    identifier_help: The selection's name or ID.
    accepts: ['((?P<backupPlanID>[\w-]+)[/|])?(?P<id>[0-9a-f-]{36})']
    searchable: true
    list:
      call: ListBackupSelections
      each: backupPlanID
      params: {BackupPlanId: backupPlanID}
      result: BackupSelectionsList
      absent: [ResourceNotFoundException]
    read: {name: item.SelectionName, details: {role: item.IamRoleArn}}
    ack:
      plural: backupselections
      required: [id, backupPlanID]
      status_identity: {id: id, backupPlanID: backupPlanID}
    crossplane:
      group: backup
      kind: Selection
      plural: selections
      terraform: aws_backup_selection
      external_name: id
      for_provider: {planId: backupPlanID}
