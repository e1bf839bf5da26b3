title: ECR
client: ecr
iam_prefix: ecr
types:
  Repository:
    title: ECR repository
    keys:
      name:
        label: Repository name
        help: The name of the repository, such as shop/web.
        read: item.repositoryName
      registryID:
        label: Registry ID
        help: The ID of the AWS account that owns the registry.
        read: item.registryId
    identifier_help: The repository's name, URI or ARN.
    arn_pattern: 'ecr:repository/(?P<name>[\w./-]+)'
    accepts:
      - '(?P<account>\d{12})\.dkr\.ecr\.(?P<region>[a-z0-9-]+)\.amazonaws\.com(\.cn)?/(?P<name>[\w./-]+)'
      - '(?P<name>[\w./-]+)'
    list:
      call: DescribeRepositories
      result: repositories
    get:
      call: DescribeRepositories
      params: {repositoryNames: '[name]'}
      result: repositories[0]
      absent: [RepositoryNotFoundException]
    tags:
      call: ListTagsForResource
      params: {resourceArn: arn}
      result: tags
      absent: [RepositoryNotFoundException]
    read:
      arn: item.repositoryArn
      name: item.repositoryName
      details: {uri: item.repositoryUri, imageTagMutability: item.imageTagMutability}
    ack: {plural: repositories, required: [name], spec_required: [name]}
    crossplane: {group: ecr, kind: Repository, plural: repositories, terraform: aws_ecr_repository, external_name: name}

  PullThroughCacheRule:
    title: ECR pull through cache rule
    keys:
      ecrRepositoryPrefix:
        label: Repository prefix
        help: The prefix of the repositories that the rule fills.
        read: item.ecrRepositoryPrefix
      registryID: {label: Registry ID, help: The ID of the AWS account that owns the registry., read: item.registryId}
    identifier_help: The rule's repository prefix.
    accepts: ['(?P<ecrRepositoryPrefix>[\w./-]+)']
    list:
      call: DescribePullThroughCacheRules
      params: {ecrRepositoryPrefixes: '[ecrRepositoryPrefix]'}
      result: pullThroughCacheRules
      absent: [PullThroughCacheRuleNotFoundException]
    read: {name: item.ecrRepositoryPrefix}
    ack:
      plural: pullthroughcacherules
      required: [ecrRepositoryPrefix]
      spec_required: [ecrRepositoryPrefix, upstreamRegistryURL]
      spec_identity: {ecrRepositoryPrefix: ecrRepositoryPrefix}
    crossplane:
      group: ecr
      kind: PullThroughCacheRule
      plural: pullthroughcacherules
      terraform: aws_ecr_pull_through_cache_rule
      external_name: ecrRepositoryPrefix

  RepositoryCreationTemplate:
    title: ECR repository creation template
    keys:
      prefix: {label: Prefix, help: 'The prefix of the repositories that the template applies to, or ROOT.', read: item.prefix}
    identifier_help: The template's prefix.
    accepts: ['(?P<prefix>[\w./-]+)']
    list: {call: DescribeRepositoryCreationTemplates, result: repositoryCreationTemplates}
    read:
      name: item.prefix
      details:
        description: item.description
        appliedFor: join(', ', item.appliedFor || `[]`)
    ack:
      plural: repositorycreationtemplates
      required: [prefix]
      spec_required: [appliedFor, prefix]
      spec_identity: {prefix: prefix}
    crossplane:
      group: ecr
      kind: RepositoryCreationTemplate
      plural: repositorycreationtemplates
      terraform: aws_ecr_repository_creation_template
      external_name: prefix
      for_provider: {prefix: prefix}
