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
Policy: {}
User: {}
Group: {}
InstanceProfile: {}
OpenIDConnectProvider: {}
ServiceLinkedRole: {}
RolePolicyAttachment: {}
UserPolicyAttachment: {}
GroupPolicyAttachment: {}
RolePolicy: {}
