TableBucket:
  reads:
    encryptionConfiguration:
      call: GetTableBucketEncryption
      params: &bucket {tableBucketARN: arn}
      result: encryptionConfiguration
      absent: &none [NotFoundException]
    maintenanceConfiguration: {call: GetTableBucketMaintenanceConfiguration, params: *bucket, result: configuration}
    policy: {call: GetTableBucketPolicy, params: *bucket, result: resourcePolicy, absent: *none}
    storageClassConfiguration:
      call: GetTableBucketStorageClass
      params: *bucket
      result: storageClassConfiguration
      absent: *none
  steady: [maintenanceConfiguration]
Namespace: {}
Table:
  describe:
    call: GetTable
    params: &table {tableBucketARN: tableBucketARN, namespace: namespace, name: name}
    result: '@'
    absent: *none
  reads:
    encryptionConfiguration: {call: GetTableEncryption, params: *table, result: encryptionConfiguration, absent: *none}
    storageClassConfiguration:
      call: GetTableStorageClass
      params: *table
      result: storageClassConfiguration
      absent: *none
  volatile: [metadataLocation, modifiedBy, versionToken]
  # The schema is in the table's data, and each write to the table replaces the location that was set.
  unreturned: [metadata, metadataLocation]
