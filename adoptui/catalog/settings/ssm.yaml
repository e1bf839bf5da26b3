Parameter:
  volatile: [LastModifiedUser, Policies.PolicyStatus]
  references: {KeyId: kms.Key}
  covered_by: {insecureValue: Version, value: Version, valueWo: Version}  # the value is never read
  directives: [overwrite, valueWoVersion]
Document:
  reads:
    Document:  # an update makes a new version, which need not become the default
      call: GetDocument
      params: {Name: name, DocumentVersion: "'$LATEST'", DocumentFormat: item.DocumentFormat}
      result: '{Content: Content, AttachmentsContent: AttachmentsContent[].{Name: Name, Hash: Hash}}'
    AccountIds:
      call: DescribeDocumentPermission
      params: {Name: name, PermissionType: "'Share'"}
      pages: {NextToken: NextToken}
      result: AccountIds
  volatile: [Author, DocumentVersion, ReviewStatus]
  references: {Requires.Name: ssm.Document}
  renamed:
    attachments.name: Document.AttachmentsContent.Name
    attachmentsSource.name: Document.AttachmentsContent.Name
    content: Document.Content
  covered_by: {permissions: AccountIds}
  unreturned: [attachments.key, attachments.values, attachmentsSource.key, attachmentsSource.values]
PatchBaseline:
  describe: {call: GetPatchBaseline, params: {BaselineId: baselineID}, result: '@', absent: [DoesNotExistException]}
  volatile: [PatchGroups]
  renamed: {approvalRule: ApprovalRules.PatchRules, globalFilter: GlobalFilters.PatchFilters}
  directives: [clientToken]
ResourceDataSync:
  volatile: [LastStatus, LastSyncStatusMessage, SyncSource.State]
  references: {S3Destination.BucketName: s3.Bucket}
  renamed: {s3Destination.kmsKeyArn: S3Destination.AWSKMSKeyARN}
