VectorBucket:
  describe: {call: GetVectorBucket, params: {vectorBucketName: name}, result: vectorBucket, absent: [NotFoundException]}
  directives: [forceDestroy]
Index:
  describe:
    call: GetIndex
    params: {vectorBucketName: vectorBucketName, indexName: name}
    result: index
    absent: [NotFoundException]
  volatile: [metadataConfiguration.textSearchConfigurations.status]
