title: Certificate Manager
client: acm
iam_prefix: acm
types:
  Certificate:
    title: ACM certificate
    keys:
      arn: {label: Certificate ARN, help: The ARN of the certificate., read: item.CertificateArn, holds: arn}
    identifier_help: The certificate's domain name, ID or ARN.
    arn_pattern: 'acm:certificate/[\w-]+'
    searchable: true
    list:
      call: ListCertificates
      params:  # unless it is told every type of key, ACM leaves most of them out
        Includes: >-
          {keyTypes: ['RSA_1024', 'RSA_2048', 'RSA_3072', 'RSA_4096', 'EC_prime256v1', 'EC_secp384r1', 'EC_secp521r1']}
      result: CertificateSummaryList
    get: {call: DescribeCertificate, params: {CertificateArn: arn}, result: Certificate, absent: [ResourceNotFoundException]}
    tags: {call: ListTagsForCertificate, params: {CertificateArn: arn}, result: Tags, absent: [ResourceNotFoundException]}
    read:
      arn: item.CertificateArn
      name: item.DomainName
      aliases: ["after_last(arn, '/')"]
      details: {type: item.Type, status: item.Status}
      skip: {managed: item.ManagedBy}
    ack: {plural: certificates, required: [arn], spec_required: [], by_arn: true}
    crossplane: {group: acm, kind: Certificate, plural: certificates, terraform: aws_acm_certificate, external_name: arn}
