Cluster:
  volatile: [
    certificateAuthority, clientRequestToken, connectorConfig.activationCode, connectorConfig.activationId, health,
    platformVersion, status]
  plain: [endpoint]
  renamed: {vpcConfig: resourcesVpcConfig}
  covered_by: {enabledClusterLogTypes: logging.clusterLogging}
  unreturned: [accessConfig.bootstrapClusterCreatorAdminPermissions, bootstrapSelfManagedAddons]
  directives: [clientRequestToken, forceUpdateVersion]
Nodegroup:
  volatile: [health, resources, status]
  steady: [warmPoolConfig.poolState]
  ordered: [instanceTypes]
  renamed:
    nodeRoleArn: nodeRole
    remoteAccess.sourceSecurityGroupIds: remoteAccess.sourceSecurityGroups
    subnetIds: subnets
  directives: [clientRequestToken, forceUpdateVersion]
Addon:
  reads:
    podIdentityAssociations:
      each: item.podIdentityAssociations
      call: DescribePodIdentityAssociation
      params: {clusterName: clusterName, associationId: "after_last(each, '/')"}
      result: 'association.{roleArn: roleArn, serviceAccount: serviceAccount}'
      absent: [ResourceNotFoundException]
  volatile: [health, marketplaceInformation, status]
  directives: [clientRequestToken, preserve, resolveConflicts, resolveConflictsOnCreate, resolveConflictsOnUpdate]
FargateProfile:
  volatile: [health, status]
  renamed: {subnetIds: subnets}
  directives: [clientRequestToken]
Capability:
  volatile: [health, status, version]  # AWS upgrades it
AccessEntry:
  reads:
    accessPolicies:
      call: ListAssociatedAccessPolicies
      params: {clusterName: clusterName, principalArn: principalARN}
      result: associatedAccessPolicies
PodIdentityAssociation:
  not_references: [ownerArn]
  directives: [clientRequestToken]
IdentityProviderConfig:
  volatile: [status]
  renamed: {oidc: ''}
