title: EKS
client: eks
iam_prefix: eks
types:
  Cluster:
    title: EKS cluster
    keys:
      name:
        label: Cluster name
        help: The name of the EKS cluster.
        read: item.name
    identifier_help: The cluster's name or ARN.
    arn_pattern: 'eks:cluster/(?P<name>[\w-]+)'
    accepts: ['(?P<name>[\w-]+)']
    list:
      call: ListClusters
      result: clusters
      refs: {name: item}
    get:
      call: DescribeCluster
      params: {name: name}
      result: cluster
      absent: [ResourceNotFoundException]
    read:
      arn: item.arn
      name: item.name
      tags: item.tags
      details: {version: item.version, status: item.status}
      skip:
        deleting: item.status == 'DELETING'
        other_type: item.connectorConfig
    ack: {plural: clusters, required: [name], spec_required: [name, resourcesVPCConfig]}
    crossplane: {group: eks, kind: Cluster, plural: clusters, terraform: aws_eks_cluster, external_name: name}

  Nodegroup:
    title: EKS node group
    keys:
      name:
        label: Node group name
        help: The name of the node group within its cluster.
        read: item.nodegroupName
      clusterName:
        label: EKS cluster
        help: The EKS cluster that the node group belongs to.
        read: item.clusterName
        refers_to: eks.Cluster
    identifier_help: The node group's name, cluster/name, or its ARN.
    arn_pattern: 'eks:nodegroup/(?P<clusterName>[\w-]+)/(?P<name>[\w-]+)/[\w-]+'
    accepts: ['((?P<clusterName>[\w-]+)[/:])?(?P<name>[\w-]+)']
    list:
      call: ListNodegroups
      each: clusterName
      params: {clusterName: clusterName}
      result: nodegroups
      refs: {name: item}
      absent: [ResourceNotFoundException]
    get:
      call: DescribeNodegroup
      params: {clusterName: clusterName, nodegroupName: name}
      result: nodegroup
      absent: [ResourceNotFoundException]
    read:
      arn: item.nodegroupArn
      name: item.nodegroupName
      tags: item.tags
      details:
        version: item.version
        capacityType: item.capacityType
        instanceTypes: join(', ', item.instanceTypes || `[]`)
      skip: {deleting: item.status == 'DELETING'}
    ack: {plural: nodegroups, required: [clusterName, name], spec_required: [name]}
    crossplane:
      group: eks
      kind: NodeGroup
      plural: nodegroups
      terraform: aws_eks_node_group
      external_name: name
      terraform_id: concat(clusterName, ':', name)
      for_provider: {clusterName: clusterName}
      separator: ':'

  Addon:
    title: EKS add-on
    keys:
      name: {label: Add-on name, help: The name of the add-on within its cluster., read: item.addonName}
      clusterName: &cluster {label: EKS cluster, help: The name of the EKS cluster., read: item.clusterName, refers_to: eks.Cluster}
    identifier_help: The add-on's name, cluster/name, or its ARN.
    arn_pattern: 'eks:addon/(?P<clusterName>[\w-]+)/(?P<name>[\w-]+)/[\w-]+'
    accepts: ['((?P<clusterName>[\w-]+)[/:])?(?P<name>[\w-]+)']
    list:
      <<: &in_cluster {each: clusterName, params: {clusterName: clusterName}, absent: [ResourceNotFoundException]}
      call: ListAddons
      result: addons
      refs: {name: item}
    get:
      call: DescribeAddon
      params: {clusterName: clusterName, addonName: name}
      result: addon
      absent: [ResourceNotFoundException]
    read:
      arn: item.addonArn
      name: item.addonName
      tags: item.tags
      details: {version: item.addonVersion, status: item.status}
      skip: {deleting: item.status == 'DELETING'}
    ack: {plural: addons, required: [name, clusterName], spec_required: [name]}
    crossplane:
      group: eks
      kind: Addon
      plural: addons
      terraform: aws_eks_addon
      external_name: concat(clusterName, ':', name)
      name_form: {help: 'Give cluster-name:add-on-name.'}
      for_provider: {clusterName: clusterName, addonName: name}

  FargateProfile:
    title: EKS Fargate profile
    keys:
      name: {label: Profile name, help: The name of the Fargate profile within its cluster., read: item.fargateProfileName}
      clusterName: *cluster
    identifier_help: The Fargate profile's name, cluster/name, or its ARN.
    arn_pattern: 'eks:fargateprofile/(?P<clusterName>[\w-]+)/(?P<name>[\w-]+)/[\w-]+'
    accepts: ['((?P<clusterName>[\w-]+)[/:])?(?P<name>[\w-]+)']
    list:
      <<: *in_cluster
      call: ListFargateProfiles
      result: fargateProfileNames
      refs: {name: item}
    get:
      call: DescribeFargateProfile
      params: {clusterName: clusterName, fargateProfileName: name}
      result: fargateProfile
      absent: [ResourceNotFoundException]
    read:
      arn: item.fargateProfileArn
      name: item.fargateProfileName
      tags: item.tags
      details: {status: item.status, podExecutionRoleARN: item.podExecutionRoleArn}
      skip: {deleting: item.status == 'DELETING'}
    ack: {plural: fargateprofiles, required: [clusterName, name], spec_required: [name]}
    crossplane:
      group: eks
      kind: FargateProfile
      plural: fargateprofiles
      terraform: aws_eks_fargate_profile
      external_name: name
      terraform_id: concat(clusterName, ':', name)
      for_provider: {clusterName: clusterName}

  Capability:
    title: EKS capability
    keys:
      name: {label: Capability name, help: The name of the capability within its cluster., read: item.capabilityName}
      clusterName: *cluster
    identifier_help: The capability's name, cluster/name, or its ARN.
    arn_pattern: 'eks:capability/(?P<clusterName>[\w-]+)/[\w/-]+'
    accepts: ['((?P<clusterName>[\w-]+)[/:])?(?P<name>[\w-]+)']
    list:
      <<: *in_cluster
      call: ListCapabilities
      result: capabilities
      refs: {name: item.capabilityName}
    get:
      call: DescribeCapability
      params: {clusterName: clusterName, capabilityName: name}
      result: capability
      absent: [ResourceNotFoundException]
    read:
      arn: item.arn
      name: item.capabilityName
      tags: item.tags
      details: {type: item.type, version: item.version, status: item.status}
      skip: {deleting: item.status == 'DELETING'}
    ack: {plural: capabilities, required: [name, clusterName], spec_required: [deletePropagationPolicy, name, type]}
    crossplane:
      group: eks
      kind: Capability
      plural: capabilities
      terraform: aws_eks_capability
      external_name: concat(clusterName, ',', name)
      name_form: {help: 'Give cluster-name,capability-name.'}
      for_provider: {clusterName: clusterName, capabilityName: name}

  AccessEntry:
    title: EKS access entry
    keys:
      clusterName: *cluster
      principalARN:
        label: Principal ARN
        help: The ARN of the IAM role or user that is given access.
        read: item.principalArn
        holds: arn
    identifier_help: The entry's ARN, the principal's name, or the cluster's name.
    arn_pattern: 'eks:access-entry/(?P<clusterName>[\w-]+)/\S+'
    accepts: ['(?P<clusterName>[\w-]+)']
    searchable: true
    list:
      <<: *in_cluster
      call: ListAccessEntries
      result: accessEntries
      refs: {principalARN: item}
      # A cluster that uses only the aws-auth ConfigMap refuses the call.
      absent: &no_entries [ResourceNotFoundException, 'InvalidRequestException: authentication mode']
    get:
      call: DescribeAccessEntry
      params: {clusterName: clusterName, principalArn: principalARN}
      result: accessEntry
      absent: *no_entries
    read:
      arn: item.accessEntryArn
      name: after_last(item.principalArn, '/')
      tags: item.tags
      details: {type: item.type, username: item.username}
      skip: {managed: "contains(item.principalArn, ':role/aws-service-role/')"}
    ack: {plural: accessentries, required: [clusterName, principalARN], spec_required: [principalARN]}
    crossplane:
      group: eks
      kind: AccessEntry
      plural: accessentries
      terraform: aws_eks_access_entry
      external_name: concat(clusterName, ':', principalARN)
      name_form: {help: 'Give cluster-name:principal-arn.'}
      for_provider: {clusterName: clusterName, principalArn: principalARN}

  PodIdentityAssociation:
    title: EKS Pod Identity association
    keys:
      clusterName: *cluster
      associationID: {label: Association ID, help: 'The ID of the association, which starts with a-.', read: item.associationId}
    identifier_help: The association's ID or ARN, namespace/service-account, or the cluster's name.
    arn_pattern: 'eks:podidentityassociation/(?P<clusterName>[\w-]+)/(?P<associationID>[\w-]+)'
    accepts: ['(?P<associationID>a-[a-z0-9]{17})', '(?P<clusterName>[\w-]+)']
    searchable: true
    list:
      <<: *in_cluster
      call: ListPodIdentityAssociations
      result: associations
      refs: {associationID: item.associationId}
    get:
      call: DescribePodIdentityAssociation
      params: {clusterName: clusterName, associationId: associationID}
      result: association
      absent: [ResourceNotFoundException]
    read:
      arn: item.associationArn
      name: concat(item.namespace, '/', item.serviceAccount)
      tags: item.tags
      details: {roleARN: item.roleArn}
      skip: {managed: item.ownerArn}  # an add-on manages it
    ack:
      plural: podidentityassociations
      required: [clusterName, associationID]
      spec_required: [namespace, serviceAccount]
      status_identity: {associationID: associationID}
    crossplane:
      group: eks
      kind: PodIdentityAssociation
      plural: podidentityassociations
      terraform: aws_eks_pod_identity_association
      external_name: associationID
      for_provider: {clusterName: clusterName}

  IdentityProviderConfig:
    title: EKS identity provider configuration
    keys:
      clusterName: *cluster
      identityProviderConfigName:
        label: Configuration name
        help: The name of the OpenID Connect configuration within its cluster.
        read: item.identityProviderConfigName
    identifier_help: The configuration's name or ARN, or the cluster's name.
    arn_pattern: 'eks:identityproviderconfig/(?P<clusterName>[\w-]+)/oidc/(?P<identityProviderConfigName>[^/]+)/[\w-]+'
    accepts: ['(?P<clusterName>[\w-]+)([/:](?P<identityProviderConfigName>[\w-]+))?']
    searchable: true
    list:
      <<: *in_cluster
      call: ListIdentityProviderConfigs
      result: identityProviderConfigs
      refs: {identityProviderConfigName: item.name}
    get:
      call: DescribeIdentityProviderConfig
      params:
        clusterName: clusterName
        identityProviderConfig: "identityProviderConfigName && {type: 'oidc', name: identityProviderConfigName}"
      result: identityProviderConfig.oidc
      absent: [ResourceNotFoundException]
    read:
      arn: item.identityProviderConfigArn
      name: item.identityProviderConfigName
      tags: item.tags
      details: {status: item.status}
      skip: {deleting: item.status == 'DELETING'}
    ack:
      plural: identityproviderconfigs
      required: [clusterName]
      spec_required: [oidc]
      narrowing: [identityProviderConfigName]
      reports_arn: false
      spec_identity: {clusterName: clusterName}
    crossplane:
      group: eks
      kind: IdentityProviderConfig
      plural: identityproviderconfigs
      terraform: aws_eks_identity_provider_config
      external_name: identityProviderConfigName
      terraform_id: concat(clusterName, ':', identityProviderConfigName)
      for_provider: {clusterName: clusterName}
