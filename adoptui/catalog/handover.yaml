# Marks that neither a CRD nor a field's name shows. They are added to those generated into handover.json.
ack:eks.FargateProfile:
  plain: [selectors.labels]
ack:eks.Nodegroup:
  plain: [labels]
ack:iam.OpenIDConnectProvider:
  plain: [url]  # it is the provider's name
ack:lambda.Function:
  unreadable: [code.s3Bucket, code.s3Key, code.zipFile]
ack:s3.Bucket:
  plain: [logging.loggingEnabled.targetGrants.grantee.uRI]  # one of AWS's groups
crossplane:eks.FargateProfile:
  plain: [selector.labels]
crossplane:eks.NodeGroup:
  plain: [labels]
crossplane:elasticache.ParameterGroup:
  plain: [parameter.value]  # Redis takes only numbers and its own words
crossplane:iam.OpenIDConnectProvider:
  plain: [url]
crossplane:lambda.Function:
  unreadable: [s3Bucket, s3Key]
crossplane:memorydb.ParameterGroup:
  plain: [parameter.value]
