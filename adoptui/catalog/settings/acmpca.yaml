CertificateAuthority:
  listed_whole: true
  own: "merge(item, {Enabled: item.Status != 'DISABLED'})"
  volatile: [FailureReason, Serial, Status]
  references: {RevocationConfiguration.CrlConfiguration.S3BucketName: s3.Bucket}
  directives: [permanentDeletionTimeInDays]
CertificateAuthorityActivation:
  own: "{CertificateAuthorityArn: item.Arn, Enabled: item.Status != 'DISABLED'}"
  reads:
    Installed:
      call: GetCertificateAuthorityCertificate
      params: {CertificateAuthorityArn: certificateAuthorityARN}
      result: '@'
      absent: [InvalidStateException, ResourceNotFoundException]
  renamed: {certificate: Installed.Certificate, certificateChain: Installed.CertificateChain}
  covered_by: {status: Enabled}
  directives: [completeCertificateChainOutput]
Certificate: {}
