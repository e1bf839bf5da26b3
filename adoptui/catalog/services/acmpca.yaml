title: Private CA
client: acm-pca
iam_prefix: acm-pca
types:
  CertificateAuthority:
    title: Private certificate authority
    keys:
      arn: {label: Authority ARN, help: The ARN of the certificate authority., read: item.Arn, holds: arn}
    identifier_help: The authority's common name, ID or ARN.
    arn_pattern: &authority_arn 'acm-pca:certificate-authority/[\w-]+'
    searchable: true
    restored_by: RestoreCertificateAuthority
    list: &authorities {call: ListCertificateAuthorities, result: CertificateAuthorities}
    get:
      call: DescribeCertificateAuthority
      params: {CertificateAuthorityArn: arn}
      result: CertificateAuthority
      absent: [ResourceNotFoundException]
    tags: {call: ListTags, params: {CertificateAuthorityArn: arn}, result: Tags, absent: [ResourceNotFoundException]}
    read:
      arn: item.Arn
      name: &common_name item.CertificateAuthorityConfiguration.Subject.CommonName || after_last(item.Arn, '/')
      aliases: ["after_last(item.Arn, '/')"]
      details: {type: item.Type, status: item.Status, usageMode: item.UsageMode}
      skip:
        deleting: item.Status == 'DELETED'
        managed: item.ServiceAffiliation
    ack: {plural: certificateauthorities, required: [arn], spec_required: [certificateAuthorityConfiguration, type], by_arn: true}
    crossplane:
      group: acmpca
      kind: CertificateAuthority
      plural: certificateauthorities
      terraform: aws_acmpca_certificate_authority
      external_name: arn

  CertificateAuthorityActivation:
    title: Private CA activation
    keys:
      certificateAuthorityARN:
        label: Authority ARN
        help: The ARN of the certificate authority whose own certificate is installed.
        read: item.Arn
        holds: arn
        refers_to: acmpca.CertificateAuthority
    identifier_help: The authority's common name or ARN.
    arn_pattern: *authority_arn
    searchable: true
    list: *authorities
    read:
      name: *common_name
      details: {status: item.Status}
      skip:
        inactive: "!contains(['ACTIVE', 'DISABLED', 'EXPIRED'], item.Status)"
        managed: item.ServiceAffiliation
    ack:
      plural: certificateauthorityactivations
      required: []
      spec_required: [certificate]
      name_key: ''
      ignores: [certificateAuthorityARN]
      spec_identity: {certificateAuthorityARN: certificateAuthorityARN}
      refuse:
        ACK reads no identifier when it adopts an activation, so it cannot find one.: '`true`'
    crossplane:
      group: acmpca
      kind: CertificateAuthorityCertificate
      plural: certificateauthoritycertificates
      terraform: aws_acmpca_certificate_authority_certificate
      external_name: certificateAuthorityARN
      for_provider: {certificateAuthorityArn: certificateAuthorityARN}

  Certificate:
    title: Private CA certificate
    unavailable: >-
      AWS has no call that lists the certificates of a private CA, and ACK cannot find one by its ARN alone.
      A certificate that was requested through ACM is an acm.Certificate.
    keys:
      arn: {label: Certificate ARN, help: The ARN of the issued certificate., read: arn, holds: arn}
    identifier_help: The certificate's ARN.
    arn_pattern: 'acm-pca:certificate-authority/[\w-]+/certificate/\w+'
    list: {<<: *authorities, unless: '`true`'}
    read: {arn: arn, name: "after_last(arn, '/')"}
    ack: {plural: certificates, required: [arn], spec_required: [signingAlgorithm, validity], by_arn: true}
    crossplane:
      group: acmpca
      kind: Certificate
      plural: certificates
      terraform: aws_acmpca_certificate
      external_name: arn
      for_provider: {certificateAuthorityArn: "before_last(arn, '/certificate/')"}
