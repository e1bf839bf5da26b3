Role:
  reads:
    InlinePolicies:
      each: {call: ListRolePolicies, params: {RoleName: name}, result: PolicyNames}
      call: GetRolePolicy
      params: {RoleName: name, PolicyName: each}
      result: PolicyDocument
      absent: [NoSuchEntity]
    AttachedPolicies: {call: ListAttachedRolePolicies, params: {RoleName: name}, result: 'AttachedPolicies[].PolicyArn'}
  volatile: [RoleLastUsed]
  renamed:
    assumeRolePolicy: AssumeRolePolicyDocument
    managedPolicyArns: AttachedPolicies
    permissionsBoundary: PermissionsBoundary.PermissionsBoundaryArn
    policies: AttachedPolicies
  covered_by: {inlinePolicy: InlinePolicies}
  directives: [forceDetachPolicies]
Policy:
  reads:
    PolicyDocument:
      call: GetPolicyVersion
      params: {PolicyArn: arn, VersionId: item.DefaultVersionId}
      result: PolicyVersion.Document
  volatile: [AttachmentCount, PermissionsBoundaryUsageCount, DefaultVersionId]
  renamed: {name: PolicyName, policy: PolicyDocument}
  directives: [delayAfterPolicyCreationInMs]
User:
  reads:
    InlinePolicies:
      each: {call: ListUserPolicies, params: {UserName: name}, result: PolicyNames}
      call: GetUserPolicy
      params: {UserName: name, PolicyName: each}
      result: PolicyDocument
      absent: [NoSuchEntity]
    AttachedPolicies:
      call: ListAttachedUserPolicies
      params: {UserName: name}
      result: AttachedPolicies[].PolicyArn
  renamed: {permissionsBoundary: PermissionsBoundary.PermissionsBoundaryArn, policies: AttachedPolicies}
  directives: [forceDestroy]
Group:
  listed_whole: true
  reads:
    InlinePolicies:
      each: {call: ListGroupPolicies, params: {GroupName: name}, result: PolicyNames}
      call: GetGroupPolicy
      params: {GroupName: name, PolicyName: each}
      result: PolicyDocument
      absent: [NoSuchEntity]
    AttachedPolicies:
      call: ListAttachedGroupPolicies
      params: {GroupName: name}
      result: AttachedPolicies[].PolicyArn
  renamed: {policies: AttachedPolicies}
InstanceProfile:
  listed_whole: true
  own: 'merge(item, {Roles: item.Roles[].Arn})'  # the rest is the role's own settings
OpenIDConnectProvider:
  plain: [Url]
  renamed: {clientIDs: ClientIDList, thumbprints: ThumbprintList}
ServiceLinkedRole:
  volatile: [RoleLastUsed]
  covered_by: {awsServiceName: Path, customSuffix: RoleName}
RolePolicyAttachment: {}
UserPolicyAttachment: {}
GroupPolicyAttachment: {}
RolePolicy:
  describe: {call: GetRolePolicy, params: {RoleName: role, PolicyName: item}, result: '@', absent: [NoSuchEntity]}
  references: {RoleName: iam.Role}
  renamed: {policy: PolicyDocument}
