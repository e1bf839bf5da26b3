title: CodeArtifact
client: codeartifact
iam_prefix: codeartifact
types:
  Domain:
    title: CodeArtifact domain
    keys:
      name: {label: Domain name, help: The name of the domain., read: item.name}
    identifier_help: The domain's name or ARN.
    arn_pattern: 'codeartifact:domain/(?P<name>[a-z0-9-]+)'
    accepts: ['(?P<name>[a-z0-9-]+)']
    list: {call: ListDomains, result: domains}
    tags: &tags {call: ListTagsForResource, params: {resourceArn: arn}, result: tags, absent: [ResourceNotFoundException]}
    read: {arn: item.arn, name: item.name, skip: {deleting: item.status == 'Deleted'}}
    ack: {plural: domains, required: [name], spec_required: [name]}
    crossplane: {group: codeartifact, kind: Domain, plural: domains, terraform: aws_codeartifact_domain, external_name: name, terraform_id: arn, separator: /}

  PackageGroup:
    title: CodeArtifact package group
    keys:
      pattern: {label: Pattern, help: "The group's pattern, such as /npm/*.", read: item.pattern}
      domain: {label: Domain, help: The name of its domain., read: item.domainName, refers_to: codeartifact.Domain}
      domainOwner: {label: Domain owner, help: The ID of the account that owns the domain., read: item.domainOwner}
    identifier_help: The group's pattern or ARN.
    arn_pattern: 'codeartifact:package-group/(?P<domain>[a-z0-9-]+)/\S+'
    accepts: ['(?P<pattern>/\S*)']
    list: {call: ListPackageGroups, each: domain, params: {domain: domain}, result: packageGroups, absent: [ResourceNotFoundException]}
    tags: *tags
    read: {arn: item.arn, name: item.pattern, details: {description: item.description}, aws_owned: item.pattern == '/*'}
    ack: {plural: packagegroups, required: [pattern, domain], spec_required: [pattern]}
