AccessPoint:
  describe:
    call: GetAccessPoint
    params: &access_point {AccountId: account, Name: name}
    result: '@'
    absent: [NoSuchAccessPoint]
  reads:
    Policy: {call: GetAccessPointPolicy, params: *access_point, result: Policy, absent: [NoSuchAccessPointPolicy]}
  volatile: [Endpoints]  # the region's own, which AWS adds to
  references: {Bucket: s3.Bucket}
