Certificate:
  reads:
    Imported:  # ACM replaces any other certificate when it renews it
      unless: item.Type != 'IMPORTED'
      call: GetCertificate
      params: {CertificateArn: arn}
      result: '@'
      absent: [ResourceNotFoundException]
  volatile:
    - FailureReason
    - InUseBy
    - RenewalEligibility
    - RenewalSummary
    - RevocationReason
    - Status
    - UpdateSummary
    # Issuing or renewing sets these.
    - DomainValidationOptions.HttpRedirect
    - DomainValidationOptions.ResourceRecord
    - DomainValidationOptions.ValidationEmails
    - DomainValidationOptions.ValidationStatus
    - ExtendedKeyUsages
    - Issuer
    - KeyUsages
    - Serial
    - SignatureAlgorithm
    - Subject
  renamed:
    certificate: Imported.Certificate
    certificateBody: Imported.Certificate
    certificateChain: Imported.CertificateChain
    validationMethod: DomainValidationOptions.ValidationMethod
    validationOption: DomainValidationOptions
  unreturned: [privateKey, privateKeyWo]
  directives: [earlyRenewalDuration, exportTo, privateKeyWoVersion]
