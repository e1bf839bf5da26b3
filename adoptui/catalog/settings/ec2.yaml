VPC:
  children:
    - ec2.EgressOnlyInternetGateway
    - ec2.FlowLog
    - ec2.InternetGateway
    - ec2.NATGateway
    - ec2.NetworkACL
    - ec2.RouteTable
    - ec2.SecurityGroup
    - ec2.Subnet
    - ec2.TransitGatewayVPCAttachment
    - ec2.VPCEndpoint
  own: >-  # a block that was removed is listed for a while
    merge(item, {
    CidrBlockAssociationSet: item.CidrBlockAssociationSet[?starts_with(CidrBlockState.State || 'associated', 'assoc')],
    Ipv6CidrBlockAssociationSet:
    item.Ipv6CidrBlockAssociationSet[?starts_with(Ipv6CidrBlockState.State || 'associated', 'assoc')]})
  reads:
    EnableDnsHostnames:
      call: DescribeVpcAttribute
      params: {VpcId: vpcID, Attribute: "'enableDnsHostnames'"}
      result: EnableDnsHostnames.Value
    EnableDnsSupport:
      call: DescribeVpcAttribute
      params: {VpcId: vpcID, Attribute: "'enableDnsSupport'"}
      result: EnableDnsSupport.Value
    EnableNetworkAddressUsageMetrics:
      call: DescribeVpcAttribute
      params: {VpcId: vpcID, Attribute: "'enableNetworkAddressUsageMetrics'"}
      result: EnableNetworkAddressUsageMetrics.Value
      absent: [InvalidParameterValue]  # not every partition knows this attribute
    DefaultSecurityGroup:  # only the rules for all traffic, which AWS gives it and ACK can delete
      call: DescribeSecurityGroups
      params: {Filters: "[{Name: 'vpc-id', Values: [vpcID]}, {Name: 'group-name', Values: ['default']}]"}
      result: >-
        SecurityGroups[0].{AllowsAllFrom: IpPermissions[?IpProtocol == '-1'].UserIdGroupPairs[].GroupId,
        AllowsAllTo: IpPermissionsEgress[?IpProtocol == '-1'].IpRanges[].CidrIp}
  volatile:
    - State
    - BlockPublicAccessStates  # follows from the account's settings
    - CidrBlockAssociationSet.CidrBlockState
    - Ipv6CidrBlockAssociationSet.Ipv6CidrBlockState
    - EncryptionControl.ResourceExclusions
    - EncryptionControl.State
    - EncryptionControl.StateMessage
    - NetworkFirewallAssociations
  not_references: [DefaultSecurityGroup.AllowsAllFrom]
  renamed:
    cidrBlocks: CidrBlockAssociationSet.CidrBlock
    ipv6CIDRBlock: Ipv6CidrBlockAssociationSet.Ipv6CidrBlock
    ipv6CidrBlock: Ipv6CidrBlockAssociationSet.Ipv6CidrBlock
    ipv6CIDRBlockNetworkBorderGroup: Ipv6CidrBlockAssociationSet.NetworkBorderGroup
    ipv6CidrBlockNetworkBorderGroup: Ipv6CidrBlockAssociationSet.NetworkBorderGroup
    ipv6Pool: Ipv6CidrBlockAssociationSet.Ipv6Pool
  covered_by:
    amazonProvidedIPv6CIDRBlock: Ipv6CidrBlockAssociationSet
    assignGeneratedIpv6CidrBlock: Ipv6CidrBlockAssociationSet
    disallowSecurityGroupDefaultRules: DefaultSecurityGroup
    ipv4NetmaskLength: CidrBlock
    ipv6NetmaskLength: Ipv6CidrBlockAssociationSet.Ipv6CidrBlock
  unreturned: [ipv4IPAMPoolID, ipv4IpamPoolId, ipv6IPAMPoolID, ipv6IpamPoolId]
Subnet:
  children: [ec2.FlowLog, ec2.NATGateway]
  own: >-
    merge(item, {Ipv6CidrBlockAssociationSet:
    item.Ipv6CidrBlockAssociationSet[?starts_with(Ipv6CidrBlockState.State || 'associated', 'assoc')]})
  reads:
    RouteTables:
      call: DescribeRouteTables
      params: {Filters: "[{Name: 'association.subnet-id', Values: [subnetID]}]"}
      result: RouteTables[].RouteTableId
  volatile: [State, AvailableIpAddressCount, BlockPublicAccessStates, Ipv6CidrBlockAssociationSet.Ipv6CidrBlockState]
  renamed:
    enableResourceNameDNSAAAARecord: PrivateDnsNameOptionsOnLaunch.EnableResourceNameDnsAAAARecord
    enableResourceNameDnsAaaaRecordOnLaunch: PrivateDnsNameOptionsOnLaunch.EnableResourceNameDnsAAAARecord
    enableResourceNameDNSARecord: PrivateDnsNameOptionsOnLaunch.EnableResourceNameDnsARecord
    enableResourceNameDnsARecordOnLaunch: PrivateDnsNameOptionsOnLaunch.EnableResourceNameDnsARecord
    hostnameType: PrivateDnsNameOptionsOnLaunch.HostnameType
    privateDnsHostnameTypeOnLaunch: PrivateDnsNameOptionsOnLaunch.HostnameType
    ipv6CIDRBlock: Ipv6CidrBlockAssociationSet.Ipv6CidrBlock
    ipv6CidrBlock: Ipv6CidrBlockAssociationSet.Ipv6CidrBlock
  covered_by: {ipv4NetmaskLength: CidrBlock, ipv6NetmaskLength: Ipv6CidrBlockAssociationSet.Ipv6CidrBlock}
  unreturned: [ipv4IpamPoolId, ipv6IpamPoolId]
SecurityGroup:
  volatile:
    - MaxRulesUpdate
    - IpPermissions.UserIdGroupPairs.PeeringStatus
    - IpPermissionsEgress.UserIdGroupPairs.PeeringStatus
  renamed: {name: GroupName, egressRules: IpPermissionsEgress, ingressRules: IpPermissions}
  directives:
    - revokeRulesOnDelete
    - egressRules.userIDGroupPairs.peeringStatus
    - ingressRules.userIDGroupPairs.peeringStatus
RouteTable:
  own: >-  # without the routes that BGP brings and takes
    merge(item, {Routes: item.Routes[?Origin != 'EnableVgwRoutePropagation' && Origin != 'Advertisement']})
  volatile: [Associations, Routes.IgwFirewall.Status, Routes.InstanceOwnerId, Routes.State]
  renamed: {routes.vpcEndpointID: Routes.GatewayId}
InternetGateway:
  reads:
    RouteTables:
      call: DescribeRouteTables
      params: {Filters: "[{Name: 'association.gateway-id', Values: [internetGatewayID]}]"}
      result: RouteTables[].RouteTableId
  volatile: [Attachments.State]
  not_references: [RouteTables]
  renamed: {vpc: Attachments.VpcId, vpcId: Attachments.VpcId}
EgressOnlyInternetGateway:
  volatile: [Attachments.State]
  renamed: {vpcID: Attachments.VpcId, vpcId: Attachments.VpcId}
NATGateway:
  own: >-  # a regional gateway in automatic mode adds and drops addresses by itself
    merge(item, {NatGatewayAddresses:
    [item][?AutoProvisionZones != 'enabled' && AutoScalingIps != 'enabled'].NatGatewayAddresses[]})
  volatile:
    - State
    - FailureCode
    - FailureMessage
    - AttachedAppliances
    - NatGatewayAddresses.FailureMessage
    - NatGatewayAddresses.Status
    - ProvisionedBandwidth.Provisioned
    - ProvisionedBandwidth.Status
  not_references: [RouteTableId]
  renamed:
    allocationID: NatGatewayAddresses.AllocationId
    allocationId: NatGatewayAddresses.AllocationId
    availabilityZoneAddress: NatGatewayAddresses
    availabilityZoneAddresses: NatGatewayAddresses
    privateIp: NatGatewayAddresses.PrivateIp
  covered_by:
    secondaryAllocationIds: NatGatewayAddresses.AllocationId
    secondaryPrivateIpAddressCount: NatGatewayAddresses.PrivateIp
    secondaryPrivateIpAddresses: NatGatewayAddresses.PrivateIp
ElasticIPAddress:
  volatile: [AssociationId, NetworkInterfaceOwnerId, SubnetId]
  renamed:
    address: PublicIp
    associateWithPrivateIp: PrivateIpAddress
    instance: InstanceId
    networkInterface: NetworkInterfaceId
  covered_by: {ipamPoolId: PublicIpv4Pool}
NetworkACL:
  volatile: [Associations.NetworkAclAssociationId]  # associating the same subnet again gives a new one
  renamed: {subnetIds: Associations.SubnetId}
  directives: [associations.networkACLAssociationID]
DHCPOptions:
  reads:
    Vpcs:
      call: DescribeVpcs
      params: {Filters: "[{Name: 'dhcp-options-id', Values: [dhcpOptionsID]}]"}
      result: Vpcs[].VpcId
  ordered: [DhcpConfigurations.Values]
  not_references: [Vpcs]
  covered_by:
    domainName: DhcpConfigurations
    domainNameServers: DhcpConfigurations
    ipv6AddressPreferredLeaseTime: DhcpConfigurations
    netbiosNameServers: DhcpConfigurations
    netbiosNodeType: DhcpConfigurations
    ntpServers: DhcpConfigurations
ManagedPrefixList:
  reads:
    Entries: {call: GetManagedPrefixListEntries, params: {PrefixListId: id}, result: Entries}
  volatile: [State, StateMessage, Version]
  renamed: {name: PrefixListName}
FlowLog:
  volatile: [DeliverLogsErrorMessage, DeliverLogsStatus, FlowLogStatus]
  references: {LogGroupName: cloudwatchlogs.LogGroup}
  renamed:
    iamRoleArn: DeliverLogsPermissionArn
    eniId: ResourceId
    regionalNatGatewayId: ResourceId
    subnetId: ResourceId
    transitGatewayAttachmentId: ResourceId
    transitGatewayId: ResourceId
    vpcId: ResourceId
  covered_by: {resourceType: ResourceId}
VPCEndpoint:
  reads:
    SubnetConfigurations:
      call: DescribeNetworkInterfaces
      unless: '!(item.NetworkInterfaceIds)'
      params: {Filters: "[{Name: 'network-interface-id', Values: item.NetworkInterfaceIds}]"}
      result: 'NetworkInterfaces[].{SubnetId: SubnetId, Ipv4: PrivateIpAddress, Ipv6: Ipv6Addresses[0].Ipv6Address}'
  volatile: [State, FailureReason, LastError, DnsEntries, NetworkInterfaceIds]
  renamed: {policy: PolicyDocument, securityGroupIDs: Groups.GroupId}
  directives: [autoAccept]
VPCEndpointServiceConfiguration:
  own: >-  # a region that was removed stays in the list
    merge(item, {SupportedRegions:
    item.SupportedRegions[?!contains(['Closed', 'Deleted', 'Deleting'], ServiceState)].Region})
  reads:
    AllowedPrincipals:
      call: DescribeVpcEndpointServicePermissions
      params: {ServiceId: serviceID}
      result: AllowedPrincipals[].Principal
  # The zones are those of its load balancers.
  volatile: [ServiceState, AvailabilityZoneIds, AvailabilityZones, PrivateDnsNameConfiguration.State]
  not_references: [AllowedPrincipals]
VPCPeeringConnection:
  own: "merge(item, {Accepted: contains(['provisioning', 'active'], item.Status.Code)})"
  volatile:
    - Status
    - MultipathResilienceStatus
    # These are the VPCs' own settings.
    - AccepterVpcInfo.CidrBlock
    - AccepterVpcInfo.CidrBlockSet
    - AccepterVpcInfo.Ipv6CidrBlockSet
    - RequesterVpcInfo.CidrBlock
    - RequesterVpcInfo.CidrBlockSet
    - RequesterVpcInfo.Ipv6CidrBlockSet
  renamed:
    accepterPeeringConnectionOptions: AccepterVpcInfo.PeeringOptions
    requesterPeeringConnectionOptions: RequesterVpcInfo.PeeringOptions
    peerOwnerID: AccepterVpcInfo.OwnerId
    peerOwnerId: AccepterVpcInfo.OwnerId
    peerRegion: AccepterVpcInfo.Region
    peerVPCID: AccepterVpcInfo.VpcId
    peerVpcId: AccepterVpcInfo.VpcId
    vpcID: RequesterVpcInfo.VpcId
    vpcId: RequesterVpcInfo.VpcId
  covered_by: {acceptRequest: Accepted, autoAccept: Accepted}
TransitGateway:
  volatile: [State, Options.EncryptionSupport.StateMessage]
  steady: [Options.EncryptionSupport.EncryptionState]
  renamed:
    amazonSideAsn: Options.AmazonSideAsn
    autoAcceptSharedAttachments: Options.AutoAcceptSharedAttachments
    defaultRouteTableAssociation: Options.DefaultRouteTableAssociation
    defaultRouteTablePropagation: Options.DefaultRouteTablePropagation
    dnsSupport: Options.DnsSupport
    multicastSupport: Options.MulticastSupport
    securityGroupReferencingSupport: Options.SecurityGroupReferencingSupport
    transitGatewayCidrBlocks: Options.TransitGatewayCidrBlocks
    vpnEcmpSupport: Options.VpnEcmpSupport
  covered_by: {encryptionSupport: Options.EncryptionSupport.EncryptionState}
TransitGatewayVPCAttachment:
  reads:
    AssociatedRouteTableId:
      call: DescribeTransitGatewayAttachments
      params: {TransitGatewayAttachmentIds: '[id]'}
      result: TransitGatewayAttachments[0].Association.TransitGatewayRouteTableId
    PropagationRouteTableIds:
      call: GetTransitGatewayAttachmentPropagations
      params: {TransitGatewayAttachmentId: id}
      result: TransitGatewayAttachmentPropagations[].TransitGatewayRouteTableId
      absent: [InvalidTransitGatewayAttachmentID.NotFound]  # route tables are the gateway's owner's to see
  volatile: [State]
  renamed:
    applianceModeSupport: Options.ApplianceModeSupport
    dnsSupport: Options.DnsSupport
    ipv6Support: Options.Ipv6Support
    securityGroupReferencingSupport: Options.SecurityGroupReferencingSupport
  covered_by:
    transitGatewayDefaultRouteTableAssociation: AssociatedRouteTableId
    transitGatewayDefaultRouteTablePropagation: PropagationRouteTableIds
Instance:
  own: >-  # only AWS's tags say which template it was launched from
    merge(item, {LaunchTemplate: {LaunchTemplateId: item.Tags[?Key == 'aws:ec2launchtemplate:id'].Value | [0],
    Version: item.Tags[?Key == 'aws:ec2launchtemplate:version'].Value | [0]}})
  reads:
    DisableApiStop:
      call: DescribeInstanceAttribute
      params: {InstanceId: instanceID, Attribute: "'disableApiStop'"}
      result: DisableApiStop.Value
      absent: [InvalidParameterValue]  # not every partition knows this attribute
    DisableApiTermination:
      call: DescribeInstanceAttribute
      params: {InstanceId: instanceID, Attribute: "'disableApiTermination'"}
      result: DisableApiTermination.Value
    InstanceInitiatedShutdownBehavior:
      call: DescribeInstanceAttribute
      params: {InstanceId: instanceID, Attribute: "'instanceInitiatedShutdownBehavior'"}
      result: InstanceInitiatedShutdownBehavior.Value
    UserData:
      call: DescribeInstanceAttribute
      params: {InstanceId: instanceID, Attribute: "'userData'"}
      result: UserData.Value
    CreditSpecification:
      call: DescribeInstanceCreditSpecifications
      unless: "!starts_with(item.InstanceType, 't') || starts_with(item.InstanceType, 'trn')"  # not burstable
      params: {InstanceIds: '[instanceID]'}
      result: 'InstanceCreditSpecifications[0].{CpuCredits: CpuCredits}'
    SpotOptions:
      call: DescribeSpotInstanceRequests
      unless: '!(item.SpotInstanceRequestId)'
      params: {SpotInstanceRequestIds: '[item.SpotInstanceRequestId]'}
      result: >-
        SpotInstanceRequests[0].{BlockDurationMinutes: BlockDurationMinutes, MaxPrice: SpotPrice,
        InstanceInterruptionBehavior: InstanceInterruptionBehavior, SpotInstanceType: Type, ValidUntil: ValidUntil}
      absent: [InvalidSpotInstanceRequestID.NotFound]
    Volumes:
      call: DescribeVolumes
      params: {Filters: "[{Name: 'attachment.instance-id', Values: [instanceID]}]"}
      result: >-
        Volumes[].{VolumeId: VolumeId, VolumeSize: Size, VolumeType: VolumeType, Iops: Iops, Throughput: Throughput,
        Encrypted: Encrypted, KmsKeyId: KmsKeyId, SnapshotId: SnapshotId, OutpostArn: OutpostArn, Tags: Tags}
  volatile:
    - State
    - StateReason
    - StateTransitionReason
    - ClientToken
    - MetadataOptions.State
    - BlockDeviceMappings.Ebs.Status
    - BlockDeviceMappings.Ebs.TrimState
    - NetworkInterfaces.Attachment.Status
    - NetworkInterfaces.Status
    - SecondaryInterfaces.Attachment.Status
    - SecondaryInterfaces.Status
    - ElasticGpuAssociations.ElasticGpuAssociationState
    - ElasticGpuAssociations.ElasticGpuAssociationTime
    - ElasticInferenceAcceleratorAssociations.ElasticInferenceAcceleratorAssociationState
    # These can change with a stop and a start, or with the VPC's DNS settings.
    - CapacityReservationId
    - CurrentInstanceBootMode
    - PrivateDnsName
    - PublicDnsName
    - PublicIpAddress
    - NetworkInterfaces.Association
    - NetworkInterfaces.PrivateDnsName
    - NetworkInterfaces.PrivateIpAddresses.Association
    - NetworkInterfaces.PrivateIpAddresses.PrivateDnsName
  steady:
    - Monitoring.State
    - NetworkInterfaces.Attachment.EnaQueueCount
    - SecondaryInterfaces.Attachment.EnaQueueCount
    - SpotOptions.ValidUntil
  renamed:
    ami: ImageId
    availabilityZone: Placement.AvailabilityZone
    blockDeviceMappings.ebs: Volumes
    blockDeviceMappings.ebs.deleteOnTermination: BlockDeviceMappings.Ebs.DeleteOnTermination
    ebsBlockDevice: Volumes
    ebsBlockDevice.deleteOnTermination: BlockDeviceMappings.Ebs.DeleteOnTermination
    ebsBlockDevice.deviceName: BlockDeviceMappings.DeviceName
    ebsBlockDevice.tagsAll: Volumes.Tags
    rootBlockDevice: Volumes
    rootBlockDevice.deleteOnTermination: BlockDeviceMappings.Ebs.DeleteOnTermination
    rootBlockDevice.tagsAll: Volumes.Tags
    volumeTags: Volumes.Tags
    hibernation: HibernationOptions.Configured
    hostId: Placement.HostId
    hostResourceGroupArn: Placement.HostResourceGroupArn
    instanceMarketOptions.spotOptions: SpotOptions
    launchTemplate.id: LaunchTemplate.LaunchTemplateId
    licenseSpecifications: Licenses
    placementGroup: Placement.GroupName
    placementGroupId: Placement.GroupId
    placementPartitionNumber: Placement.PartitionNumber
    primaryNetworkInterface: NetworkInterfaces
    privateIp: PrivateIpAddress
    secondaryNetworkInterface: SecondaryInterfaces
    securityGroupIDs: SecurityGroups.GroupId
    sourceDestCheckEnabled: SourceDestCheck
    tenancy: Placement.Tenancy
    userDataBase64: UserData
    vpcSecurityGroupIds: SecurityGroups.GroupId
  covered_by:
    elasticGPUSpecification: ElasticGpuAssociations
    elasticInferenceAccelerators: ElasticInferenceAcceleratorAssociations
    enablePrimaryIpv6: NetworkInterfaces.Ipv6Addresses.IsPrimaryIpv6
    iamInstanceProfile.name: IamInstanceProfile.Arn
    instanceMarketOptions.marketType: InstanceLifecycle
    ipv6AddressCount: NetworkInterfaces.Ipv6Addresses
    ipv6Addresses: NetworkInterfaces.Ipv6Addresses
    launchTemplate.launchTemplateName: LaunchTemplate.LaunchTemplateId
    launchTemplate.name: LaunchTemplate.LaunchTemplateId
    monitoring: Monitoring.State
    networkInterfaces.ipv4PrefixCount: NetworkInterfaces.Ipv4Prefixes
    networkInterfaces.ipv6AddressCount: NetworkInterfaces.Ipv6Addresses
    networkInterfaces.ipv6PrefixCount: NetworkInterfaces.Ipv6Prefixes
    networkInterfaces.secondaryPrivateIPAddressCount: NetworkInterfaces.PrivateIpAddresses
    secondaryNetworkInterface.privateIpAddressCount: SecondaryInterfaces.PrivateIpAddresses
    secondaryPrivateIps: NetworkInterfaces.PrivateIpAddresses
  unreturned:
    # AWS shows only the address, which a stop takes away and an Elastic IP replaces.
    - associatePublicIpAddress
    - networkInterfaces.associateCarrierIPAddress
    - networkInterfaces.associatePublicIPAddress
    - blockDeviceMappings.noDevice
    - blockDeviceMappings.virtualName
    - ephemeralBlockDevice
  directives: [forceDestroy, getPasswordData, maxCount, minCount, userDataReplaceOnChange]
LaunchTemplate:  # the latest version, as in both controllers. The default one cannot change while its number stays
  describe:
    call: DescribeLaunchTemplateVersions
    params: {LaunchTemplateId: id, Versions: "['$Latest']"}
    result: LaunchTemplateVersions[0]
    absent: [InvalidLaunchTemplateId.NotFound]
  own: >-
    merge(item.LaunchTemplateData, item.{LaunchTemplateId: LaunchTemplateId,
    LaunchTemplateName: LaunchTemplateName, VersionDescription: VersionDescription})
  reads:
    DefaultVersionNumber:
      call: DescribeLaunchTemplates
      params: {LaunchTemplateIds: '[id]'}
      result: LaunchTemplates[0].DefaultVersionNumber
  steady:
    - InstanceMarketOptions.SpotOptions.ValidUntil
    - NetworkInterfaces.EnaQueueCount
    - SecondaryInterfaces.EnaQueueCount
  volatile: [MetadataOptions.State]
  references: {IamInstanceProfile.Name: iam.InstanceProfile, BlockDeviceMappings.Ebs.KmsKeyId: kms.Key}
  renamed:
    data: ''
    defaultVersion: DefaultVersionNumber
    description: VersionDescription
    name: LaunchTemplateName
    networkInterfaces.ipv4AddressCount: NetworkInterfaces.SecondaryPrivateIpAddressCount
    networkInterfaces.ipv4Addresses: NetworkInterfaces.PrivateIpAddresses.PrivateIpAddress
    networkInterfaces.securityGroups: NetworkInterfaces.Groups
    securityGroupNames: SecurityGroups
    vpcSecurityGroupIds: SecurityGroupIds
  directives: [updateDefaultVersion]
CapacityReservation:
  volatile:
    - State
    - AdjustmentDetails
    - AdjustmentStatus
    - AvailableInstanceCount
    - CapacityAllocations
    - InterruptibleCapacityAllocation.InstanceCount
    - InterruptibleCapacityAllocation.Status
    - LaunchStatus
  steady:
    - EndDate
    - StartDate
    - CommitmentInfo.CommittedInstanceCount
    - InterruptibleCapacityAllocation.TargetInstanceCount
  renamed: {commitmentDuration: CommitmentInfo.CommitmentDuration, instanceCount: TotalInstanceCount}
  unreturned: [additionalInfo]
SecurityGroupIngressRule: &rule
  volatile: [ReferencedGroupInfo.PeeringStatus]
  renamed: {referencedSecurityGroupId: ReferencedGroupInfo.GroupId, securityGroupId: GroupId}
SecurityGroupEgressRule: *rule
Route:
  volatile: [State, IgwFirewall.Status, InstanceOwnerId]
  renamed: {egressOnlyGatewayId: EgressOnlyInternetGatewayId, vpcEndpointId: GatewayId}
RouteTableAssociation:
  volatile: [AssociationState]
