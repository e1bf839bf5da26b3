title: IAM
client: iam
iam_prefix: iam
types:
  Role:
    title: IAM role
    scope: global
    keys:
      name:
        label: Role name
        help: The name of the role, without its path.
        read: item.RoleName
        never_has: /
    identifier_help: The role's name or ARN.
    arn_pattern: 'iam:role/(?!aws-service-role/)(\S*/)?(?P<name>[\w+=,.@-]+)'
    accepts: ['(?P<name>[\w+=,.@-]+)']
    ignores_case: true
    list:
      call: ListRoles
      params: {MaxItems: '`1000`'}
      result: Roles
    get:
      call: GetRole
      params: {RoleName: name}
      result: Role
      absent: [NoSuchEntity]
    tags:  # IAM's listings leave tags out, though their shapes have them
      call: ListRoleTags
      params: {RoleName: name}
      result: Tags
      absent: [NoSuchEntity]
    read:
      arn: item.Arn
      name: item.RoleName
      details: {path: item.Path, description: item.Description}
      skip:
        other_type: starts_with(item.Path, '/aws-service-role/')
        managed: starts_with(item.Path, '/aws-reserved/')
    ack: {plural: roles, required: [name], spec_required: [assumeRolePolicyDocument, name]}
    crossplane: {group: iam, kind: Role, plural: roles, terraform: aws_iam_role, external_name: name, has_region: false}

  Policy:
    title: IAM policy
    scope: global
    keys:
      arn:
        label: Policy ARN
        help: The ARN of the customer managed policy, with its path.
        read: item.Arn
        holds: arn
    identifier_help: The policy's name or ARN.
    arn_pattern: 'iam:policy/[!-~]+'
    searchable: true
    list:
      call: ListPolicies
      params: {Scope: "'Local'", MaxItems: '`1000`'}
      result: Policies
    get:
      call: GetPolicy
      params: {PolicyArn: arn}
      result: Policy
      absent: [NoSuchEntity]
    tags:
      call: ListPolicyTags
      params: {PolicyArn: arn}
      result: Tags
      absent: [NoSuchEntity]
    read:
      arn: item.Arn
      name: item.PolicyName
      details: {policyName: item.PolicyName, path: item.Path}
      skip: {managed: "contains(item.Arn, ':iam::aws:')"}
    ack: {plural: policies, required: [arn], spec_required: [name, policyDocument], by_arn: true}
    crossplane:
      group: iam
      kind: Policy
      plural: policies
      terraform: aws_iam_policy
      external_name: details.policyName
      terraform_id: arn
      name_form: {never_has: /, help: Give the name alone and put the path in forProvider.path.}
      for_provider: {path: details.path}  # the provider builds the ARN from it, and assumes "/"
      has_region: false

  User:
    title: IAM user
    scope: global
    keys:
      name:
        label: User name
        help: The name of the user, without its path.
        read: item.UserName
        never_has: /
    identifier_help: The user's name or ARN.
    arn_pattern: 'iam:user/(\S*/)?(?P<name>[\w+=,.@-]+)'
    accepts: ['(?P<name>[\w+=,.@-]+)']
    ignores_case: true
    list:
      call: ListUsers
      params: {MaxItems: '`1000`'}
      result: Users
    get:
      call: GetUser
      params: {UserName: name}
      result: User
      absent: [NoSuchEntity]
    tags:
      call: ListUserTags
      params: {UserName: name}
      result: Tags
      absent: [NoSuchEntity]
    read:
      arn: item.Arn
      name: item.UserName
      details: {path: item.Path}
    ack: {plural: users, required: [name], spec_required: [name]}
    crossplane: {group: iam, kind: User, plural: users, terraform: aws_iam_user, external_name: name, has_region: false}

  Group:
    title: IAM group
    scope: global
    keys:
      name: {label: Group name, help: 'The name of the group, without its path.', read: item.GroupName, never_has: /}
    identifier_help: The group's name or ARN.
    arn_pattern: 'iam:group/(\S*/)?(?P<name>[\w+=,.@-]+)'
    accepts: ['(?P<name>[\w+=,.@-]+)']
    ignores_case: true
    list: {call: ListGroups, params: {MaxItems: '`1000`'}, result: Groups}
    get: {call: GetGroup, params: {GroupName: name}, result: Group, absent: [NoSuchEntity]}
    read: {arn: item.Arn, name: item.GroupName, details: {path: item.Path}}
    ack: {plural: groups, required: [name], spec_required: [name]}
    crossplane: {group: iam, kind: Group, plural: groups, terraform: aws_iam_group, external_name: name, has_region: false}

  InstanceProfile:
    title: IAM instance profile
    scope: global
    keys:
      name:
        label: Instance profile name
        help: The name of the instance profile, without its path.
        read: item.InstanceProfileName
        never_has: /
    identifier_help: The instance profile's name or ARN.
    arn_pattern: 'iam:instance-profile/(\S*/)?(?P<name>[\w+=,.@-]+)'
    accepts: ['(?P<name>[\w+=,.@-]+)']
    ignores_case: true
    list: {call: ListInstanceProfiles, params: {MaxItems: '`1000`'}, result: InstanceProfiles}
    get: {call: GetInstanceProfile, params: {InstanceProfileName: name}, result: InstanceProfile, absent: [NoSuchEntity]}
    tags: {call: ListInstanceProfileTags, params: {InstanceProfileName: name}, result: Tags, absent: [NoSuchEntity]}
    read:
      arn: item.Arn
      name: item.InstanceProfileName
      details: {path: item.Path, role: 'item.Roles[0].RoleName'}
    ack: {plural: instanceprofiles, required: [name], spec_required: [name]}
    crossplane:
      group: iam
      kind: InstanceProfile
      plural: instanceprofiles
      terraform: aws_iam_instance_profile
      external_name: name
      has_region: false

  OpenIDConnectProvider:
    title: IAM OpenID Connect provider
    scope: global
    keys:
      arn: {label: Provider ARN, help: The ARN of the identity provider., read: arn, holds: arn}
    identifier_help: The provider's URL or ARN.
    arn_pattern: 'iam:oidc-provider/[!-~]+'
    searchable: true
    list: {call: ListOpenIDConnectProviders, result: OpenIDConnectProviderList, refs: {arn: item.Arn}}
    get: {call: GetOpenIDConnectProvider, params: {OpenIDConnectProviderArn: arn}, result: '@', absent: [NoSuchEntity]}
    read:
      arn: arn
      name: after_first(arn, '/')
      aliases: ["concat('https://', after_first(arn, '/'))"]
      tags: item.Tags
      details:
        audiences: join(', ', item.ClientIDList || `[]`)
    ack: {plural: openidconnectproviders, required: [arn], spec_required: [url], by_arn: true}
    crossplane:
      group: iam
      kind: OpenIDConnectProvider
      plural: openidconnectproviders
      terraform: aws_iam_openid_connect_provider
      external_name: arn
      has_region: false

  ServiceLinkedRole:
    title: IAM service-linked role
    scope: global
    keys:
      roleName: {label: Role name, help: 'The name of the role, without its path.', read: item.RoleName, never_has: /}
    identifier_help: The role's name or ARN.
    arn_pattern: 'iam:role/aws-service-role/\S+/(?P<roleName>[\w+=,.@-]+)'
    accepts: ['(?P<roleName>[\w+=,.@-]+)']
    list: {call: ListRoles, params: {PathPrefix: "'/aws-service-role/'", MaxItems: '`1000`'}, result: Roles}
    get: {call: GetRole, params: {RoleName: roleName}, result: Role, absent: [NoSuchEntity]}
    tags: {call: ListRoleTags, params: {RoleName: roleName}, result: Tags, absent: [NoSuchEntity]}
    read:
      arn: item.Arn
      name: item.RoleName
      details:
        service: before_last(after_first(item.Path, '/aws-service-role/'), '/')
      skip: {other_type: "!starts_with(item.Path, '/aws-service-role/')"}
      # Auto Scaling's roles with a suffix are the only ones that are surely the customer's own doing.
      aws_owned: "!starts_with(item.RoleName, 'AWSServiceRoleForAutoScaling_')"
    ack:
      plural: servicelinkedroles
      required: [roleName]
      spec_required: [awsServiceName]
      name_key: ''
      status_identity: {roleName: roleName}
      caution: ACK's controller does not pass the role's name on to AWS when it adopts one, so the adoption fails.
    crossplane:
      group: iam
      kind: ServiceLinkedRole
      plural: servicelinkedroles
      terraform: aws_iam_service_linked_role
      external_name: arn
      name_form: {holds: arn, help: Give the role's ARN.}
      has_region: false
