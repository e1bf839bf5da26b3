BackupVault: {}
BackupPlan: {}
BackupSelection: {}
