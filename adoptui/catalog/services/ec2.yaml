title: EC2
client: ec2
iam_prefix: ec2
types:
  VPC:
    title: VPC
    keys:
      vpcID:
        label: VPC ID
        help: The ID of the VPC, which starts with vpc-.
        read: item.VpcId
        prefix: vpc-
    identifier_help: The VPC's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:vpc/(?P<vpcID>vpc-[0-9a-f]+)'
    accepts: ['(?P<vpcID>vpc-[0-9a-f]+)']
    searchable: true
    list:
      call: DescribeVpcs
      params: {MaxResults: '`1000`'}
      result: Vpcs
    get:
      call: DescribeVpcs
      params: {VpcIds: '[vpcID]'}
      result: Vpcs[0]
      absent: [InvalidVpcID.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':vpc/', item.VpcId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.VpcId
      tags: item.Tags
      details: {cidrBlock: item.CidrBlock, isDefault: item.IsDefault}
      skip: &shared {foreign: item.OwnerId && item.OwnerId != account}
      aws_owned: item.IsDefault
    ack: {plural: vpcs, required: [vpcID], spec_required: [cidrBlocks], status_identity: {vpcID: vpcID}}
    crossplane: {group: ec2, kind: VPC, plural: vpcs, terraform: aws_vpc, external_name: vpcID}

  Subnet:
    title: Subnet
    keys:
      subnetID:
        label: Subnet ID
        help: The ID of the subnet, which starts with subnet-.
        read: item.SubnetId
        prefix: subnet-
    identifier_help: The subnet's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:subnet/(?P<subnetID>subnet-[0-9a-f]+)'
    accepts: ['(?P<subnetID>subnet-[0-9a-f]+)']
    searchable: true
    list:
      call: DescribeSubnets
      params: {MaxResults: '`1000`'}
      result: Subnets
    get:
      call: DescribeSubnets
      params: {SubnetIds: '[subnetID]'}
      result: Subnets[0]
      absent: [InvalidSubnetID.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':subnet/', item.SubnetId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.SubnetId
      tags: item.Tags
      details:
        vpcID: item.VpcId
        cidrBlock: item.CidrBlock
        availabilityZone: item.AvailabilityZone
        isDefault: item.DefaultForAz
      skip: *shared
      aws_owned: item.DefaultForAz
    ack: {plural: subnets, required: [subnetID], spec_required: [], status_identity: {subnetID: subnetID}}
    crossplane: {group: ec2, kind: Subnet, plural: subnets, terraform: aws_subnet, external_name: subnetID}

  SecurityGroup:
    title: Security group
    keys:
      id:
        label: Security group ID
        help: The ID of the security group, which starts with sg-.
        read: item.GroupId
        prefix: sg-
    identifier_help: The group's ID, its name, its Name tag, or its ARN.
    arn_pattern: 'ec2:security-group/(?P<id>sg-[0-9a-f]+)'
    accepts: ['(?P<id>sg-[0-9a-f]+)']
    searchable: true
    list:
      call: DescribeSecurityGroups
      params: {MaxResults: '`1000`'}
      result: SecurityGroups
    get:
      call: DescribeSecurityGroups
      params: {GroupIds: '[id]'}
      result: SecurityGroups[0]
      absent: [InvalidGroup.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':security-group/', item.GroupId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.GroupName
      aliases: [item.GroupName]
      tags: item.Tags
      details: {vpcID: item.VpcId, groupName: item.GroupName, description: item.Description}
      skip: *shared
      aws_owned: item.GroupName == 'default'
    ack: {plural: securitygroups, required: [id], spec_required: [description, name], status_identity: {id: id}}
    crossplane: {group: ec2, kind: SecurityGroup, plural: securitygroups, terraform: aws_security_group, external_name: id}

  RouteTable:
    title: Route table
    keys:
      routeTableID:
        label: Route table ID
        help: The ID of the route table, which starts with rtb-.
        read: item.RouteTableId
        prefix: rtb-
    identifier_help: The route table's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:route-table/(?P<routeTableID>rtb-[0-9a-f]+)'
    accepts: ['(?P<routeTableID>rtb-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeRouteTables, params: {MaxResults: '`100`'}, result: RouteTables}
    get:
      call: DescribeRouteTables
      params: {RouteTableIds: '[routeTableID]'}
      result: RouteTables[0]
      absent: [InvalidRouteTableID.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':route-table/', item.RouteTableId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.RouteTableId
      tags: item.Tags
      details:
        vpcID: item.VpcId
        isMain: length(item.Associations[?Main] || `[]`) > `0`
      skip: *shared
      aws_owned: item.Associations[?Main]
    ack:
      plural: routetables
      required: [routeTableID]
      spec_required: []
      reports_arn: false
      status_identity: {routeTableID: routeTableID}
    crossplane: {group: ec2, kind: RouteTable, plural: routetables, terraform: aws_route_table, external_name: routeTableID}

  InternetGateway:
    title: Internet gateway
    keys:
      internetGatewayID:
        label: Internet gateway ID
        help: The ID of the internet gateway, which starts with igw-.
        read: item.InternetGatewayId
        prefix: igw-
    identifier_help: The internet gateway's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:internet-gateway/(?P<internetGatewayID>igw-[0-9a-f]+)'
    accepts: ['(?P<internetGatewayID>igw-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeInternetGateways, params: {MaxResults: '`1000`'}, result: InternetGateways}
    get:
      call: DescribeInternetGateways
      params: {InternetGatewayIds: '[internetGatewayID]'}
      result: InternetGateways[0]
      absent: [InvalidInternetGatewayID.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':internet-gateway/', item.InternetGatewayId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.InternetGatewayId
      tags: item.Tags
      details: {vpcID: 'item.Attachments[0].VpcId'}
      skip: *shared
    ack:
      plural: internetgateways
      required: [internetGatewayID]
      spec_required: []
      reports_arn: false
      status_identity: {internetGatewayID: internetGatewayID}
    crossplane:
      group: ec2
      kind: InternetGateway
      plural: internetgateways
      terraform: aws_internet_gateway
      external_name: internetGatewayID

  EgressOnlyInternetGateway:
    title: Egress-only internet gateway
    keys:
      id:
        label: Gateway ID
        help: The ID of the gateway, which starts with eigw-.
        read: item.EgressOnlyInternetGatewayId
        prefix: eigw-
    identifier_help: The gateway's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:egress-only-internet-gateway/(?P<id>eigw-[0-9a-f]+)'
    accepts: ['(?P<id>eigw-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeEgressOnlyInternetGateways, params: {MaxResults: '`255`'}, result: EgressOnlyInternetGateways}
    get:
      call: DescribeEgressOnlyInternetGateways
      params: {EgressOnlyInternetGatewayIds: '[id]'}
      result: EgressOnlyInternetGateways[0]
      absent: [InvalidEgressOnlyInternetGatewayId.NotFound, InvalidGatewayID.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':egress-only-internet-gateway/', item.EgressOnlyInternetGatewayId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.EgressOnlyInternetGatewayId
      tags: item.Tags
      details: {vpcID: 'item.Attachments[0].VpcId'}
    ack: {plural: egressonlyinternetgateways, required: [id], spec_required: [], reports_arn: false, status_identity: {id: id}}
    crossplane:
      group: ec2
      kind: EgressOnlyInternetGateway
      plural: egressonlyinternetgateways
      terraform: aws_egress_only_internet_gateway
      external_name: id

  NATGateway:
    title: NAT gateway
    keys:
      natGatewayID:
        label: NAT gateway ID
        help: The ID of the NAT gateway, which starts with nat-.
        read: item.NatGatewayId
        prefix: nat-
    identifier_help: The NAT gateway's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:natgateway/(?P<natGatewayID>nat-[0-9a-f]+)'
    accepts: ['(?P<natGatewayID>nat-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeNatGateways, params: {MaxResults: '`1000`'}, result: NatGateways}
    get:
      call: DescribeNatGateways
      params: {NatGatewayIds: '[natGatewayID]'}
      result: NatGateways[0]
      absent: [NatGatewayNotFound, NatGatewayMalformed, InvalidNatGatewayID.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':natgateway/', item.NatGatewayId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.NatGatewayId
      tags: item.Tags
      details: {vpcID: item.VpcId, subnetID: item.SubnetId, connectivityType: item.ConnectivityType}
      skip: {inactive: "contains(['failed', 'deleting', 'deleted'], item.State)"}
    ack:
      plural: natgateways
      required: [natGatewayID]
      spec_required: []
      reports_arn: false
      status_identity: {natGatewayID: natGatewayID}
    crossplane: {group: ec2, kind: NATGateway, plural: natgateways, terraform: aws_nat_gateway, external_name: natGatewayID}

  ElasticIPAddress:
    title: Elastic IP address
    keys:
      allocationID:
        label: Allocation ID
        help: The allocation ID of the address, which starts with eipalloc-.
        read: item.AllocationId
        prefix: eipalloc-
    identifier_help: The address's ID, its public IP, its Name tag, or its ARN.
    arn_pattern: 'ec2:elastic-ip/(?P<allocationID>eipalloc-[0-9a-f]+)'
    accepts: ['(?P<allocationID>eipalloc-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeAddresses, result: Addresses}
    get:
      call: DescribeAddresses
      params: {AllocationIds: '[allocationID]'}
      result: Addresses[0]
      absent: [InvalidAllocationID.NotFound, InvalidAddress.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':elastic-ip/', item.AllocationId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.PublicIp
      aliases: [item.PublicIp]
      tags: item.Tags
      details: {publicIP: item.PublicIp, instanceID: item.InstanceId, networkInterfaceID: item.NetworkInterfaceId}
      skip:
        other_type: "!(item.AllocationId)"
        managed: item.ServiceManaged
    ack:
      plural: elasticipaddresses
      required: [allocationID]
      spec_required: []
      reports_arn: false
      status_identity: {allocationID: allocationID}
    crossplane: {group: ec2, kind: EIP, plural: eips, terraform: aws_eip, external_name: allocationID}

  NetworkACL:
    title: Network ACL
    keys:
      id:
        label: Network ACL ID
        help: The ID of the network ACL, which starts with acl-.
        read: item.NetworkAclId
        prefix: acl-
    identifier_help: The network ACL's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:network-acl/(?P<id>acl-[0-9a-f]+)'
    accepts: ['(?P<id>acl-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeNetworkAcls, params: {MaxResults: '`1000`'}, result: NetworkAcls}
    get:
      call: DescribeNetworkAcls
      params: {NetworkAclIds: '[id]'}
      result: NetworkAcls[0]
      absent: [InvalidNetworkAclID.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':network-acl/', item.NetworkAclId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.NetworkAclId
      tags: item.Tags
      details: {vpcID: item.VpcId, isDefault: item.IsDefault}
      skip: *shared
      aws_owned: item.IsDefault
    ack: {plural: networkacls, required: [id], spec_required: [], reports_arn: false, status_identity: {id: id}}
    crossplane:
      group: ec2
      kind: NetworkACL
      plural: networkacls
      terraform: aws_network_acl
      external_name: id
      refuse:
        Crossplane's NetworkACL cannot manage a VPC's default ACL.: details.isDefault == 'true'

  DHCPOptions:
    title: DHCP option set
    keys:
      dhcpOptionsID:
        label: Option set ID
        help: The ID of the option set, which starts with dopt-.
        read: item.DhcpOptionsId
        prefix: dopt-
    identifier_help: The option set's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:dhcp-options/(?P<dhcpOptionsID>dopt-[0-9a-f]+)'
    accepts: ['(?P<dhcpOptionsID>dopt-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeDhcpOptions, params: {MaxResults: '`1000`'}, result: DhcpOptions}
    get:
      call: DescribeDhcpOptions
      params: {DhcpOptionsIds: '[dhcpOptionsID]'}
      result: DhcpOptions[0]
      absent: [InvalidDhcpOptionID.NotFound, InvalidDhcpOptionsID.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':dhcp-options/', item.DhcpOptionsId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.DhcpOptionsId
      tags: item.Tags
      details:
        domainName: item.DhcpConfigurations[?Key == 'domain-name'].Values[].Value | [0]
      skip: *shared
    ack:
      plural: dhcpoptions
      required: [dhcpOptionsID]
      spec_required: [dhcpConfigurations]
      reports_arn: false
      status_identity: {dhcpOptionsID: dhcpOptionsID}
    crossplane:
      group: ec2
      kind: VPCDHCPOptions
      plural: vpcdhcpoptions
      terraform: aws_vpc_dhcp_options
      external_name: dhcpOptionsID

  ManagedPrefixList:
    title: Managed prefix list
    keys:
      id:
        label: Prefix list ID
        help: The ID of the prefix list, which starts with pl-.
        read: item.PrefixListId
        prefix: pl-
    identifier_help: The prefix list's ID, its name, its Name tag, or its ARN.
    arn_pattern: 'ec2:prefix-list/(?P<id>pl-[0-9a-f]+)'
    accepts: ['(?P<id>pl-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeManagedPrefixLists, params: {MaxResults: '`100`'}, result: PrefixLists}
    get:
      call: DescribeManagedPrefixLists
      params: {PrefixListIds: '[id]'}
      result: PrefixLists[0]
      absent: [InvalidPrefixListID.NotFound, InvalidPrefixListId.NotFound, InvalidPrefixListId.Malformed]
    read:
      arn: item.PrefixListArn
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.PrefixListName
      aliases: [item.PrefixListName]
      tags: item.Tags
      details: {addressFamily: item.AddressFamily, maxEntries: item.MaxEntries}
      # The owner of AWS's own lists is "AWS".
      skip:
        foreign: item.OwnerId != account
        deleting: contains(['delete-in-progress', 'delete-complete'], item.State)
    ack: {plural: managedprefixlists, required: [id], spec_required: [addressFamily, maxEntries, name], status_identity: {id: id}}
    crossplane:
      group: ec2
      kind: ManagedPrefixList
      plural: managedprefixlists
      terraform: aws_ec2_managed_prefix_list
      external_name: id

  FlowLog:
    title: VPC flow log
    keys:
      flowLogID:
        label: Flow log ID
        help: The ID of the flow log, which starts with fl-.
        read: item.FlowLogId
        prefix: fl-
    identifier_help: The flow log's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:vpc-flow-log/(?P<flowLogID>fl-[0-9a-f]+)'
    accepts: ['(?P<flowLogID>fl-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeFlowLogs, params: {MaxResults: '`1000`'}, result: FlowLogs}
    get:
      call: DescribeFlowLogs
      params: {FlowLogIds: '[flowLogID]'}
      result: FlowLogs[0]
      absent: [InvalidFlowLogId.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':vpc-flow-log/', item.FlowLogId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.FlowLogId
      tags: item.Tags
      details:
        resourceID: item.ResourceId
        resourceType: >-
          (starts_with(item.ResourceId, 'vpc-') && 'VPC')
          || (starts_with(item.ResourceId, 'subnet-') && 'Subnet')
          || (starts_with(item.ResourceId, 'tgw-attach-') && 'TransitGatewayAttachment')
          || (starts_with(item.ResourceId, 'tgw-') && 'TransitGateway')
          || (starts_with(item.ResourceId, 'nat-') && 'RegionalNatGateway')
          || 'NetworkInterface'
        trafficType: item.TrafficType
        destinationType: item.LogDestinationType
    ack:
      plural: flowlogs
      required: [flowLogID]
      spec_required: [resourceID, resourceType]
      reports_arn: false
      status_identity: {flowLogID: flowLogID}
      other_fields:  # the CRD requires both, and the controller's read fills neither
        resourceID: {help: The ID of the resource whose traffic is logged., value: details.resourceID}
        resourceType: {help: 'The type of that resource, such as VPC.', value: details.resourceType}
    crossplane: {group: ec2, kind: FlowLog, plural: flowlogs, terraform: aws_flow_log, external_name: flowLogID}

  VPCEndpoint:
    title: VPC endpoint
    keys:
      vpcEndpointID:
        label: Endpoint ID
        help: The ID of the endpoint, which starts with vpce-.
        read: item.VpcEndpointId
        prefix: vpce-
    identifier_help: The endpoint's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:vpc-endpoint/(?P<vpcEndpointID>vpce-[0-9a-f]+)'
    accepts: ['(?P<vpcEndpointID>vpce-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeVpcEndpoints, params: {MaxResults: '`1000`'}, result: VpcEndpoints}
    get:
      call: DescribeVpcEndpoints
      params: {VpcEndpointIds: '[vpcEndpointID]'}
      result: VpcEndpoints[0]
      absent: [InvalidVpcEndpointId.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':vpc-endpoint/', item.VpcEndpointId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.VpcEndpointId
      tags: item.Tags
      details: {vpcID: item.VpcId, serviceName: item.ServiceName, type: item.VpcEndpointType}
      # AWS sends the state in lower case, though its model has capitals.
      skip:
        managed: item.RequesterManaged
        foreign: (item.OwnerId && item.OwnerId != account)
        deleting: contains(['deleting', 'deleted'], lower(item.State))
    ack:
      plural: vpcendpoints
      required: [vpcEndpointID]
      spec_required: []
      reports_arn: false
      status_identity: {vpcEndpointID: vpcEndpointID}
    crossplane: {group: ec2, kind: VPCEndpoint, plural: vpcendpoints, terraform: aws_vpc_endpoint, external_name: vpcEndpointID}

  VPCEndpointServiceConfiguration:
    title: VPC endpoint service
    keys:
      serviceID:
        label: Endpoint service ID
        help: The ID of the endpoint service, which starts with vpce-svc-.
        read: item.ServiceId
        prefix: vpce-svc-
    identifier_help: The endpoint service's ID, its service name, its Name tag, or its ARN.
    arn_pattern: 'ec2:vpc-endpoint-service/(?P<serviceID>vpce-svc-[0-9a-f]+)'
    accepts: ['(?P<serviceID>vpce-svc-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeVpcEndpointServiceConfigurations, params: {MaxResults: '`1000`'}, result: ServiceConfigurations}
    get:
      call: DescribeVpcEndpointServiceConfigurations
      params: {ServiceIds: '[serviceID]'}
      result: ServiceConfigurations[0]
      absent: [InvalidVpcEndpointServiceId.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':vpc-endpoint-service/', item.ServiceId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.ServiceName
      aliases: [item.ServiceName]
      tags: item.Tags
      details: {serviceName: item.ServiceName, acceptanceRequired: item.AcceptanceRequired}
      skip: {deleting: "contains(['Deleting', 'Deleted'], item.ServiceState)"}
    ack:
      plural: vpcendpointserviceconfigurations
      required: [serviceID]
      spec_required: []
      reports_arn: false
      status_identity: {serviceID: serviceID}
    crossplane:
      group: ec2
      kind: VPCEndpointService
      plural: vpcendpointservices
      terraform: aws_vpc_endpoint_service
      external_name: serviceID

  VPCPeeringConnection:
    title: VPC peering connection
    keys:
      vpcPeeringConnectionID:
        label: Peering connection ID
        help: The ID of the peering connection, which starts with pcx-.
        read: item.VpcPeeringConnectionId
        prefix: pcx-
    identifier_help: The peering connection's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:vpc-peering-connection/(?P<vpcPeeringConnectionID>pcx-[0-9a-f]+)'
    accepts: ['(?P<vpcPeeringConnectionID>pcx-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeVpcPeeringConnections, params: {MaxResults: '`1000`'}, result: VpcPeeringConnections}
    get:
      call: DescribeVpcPeeringConnections
      params: {VpcPeeringConnectionIds: '[vpcPeeringConnectionID]'}
      result: VpcPeeringConnections[0]
      absent: [InvalidVpcPeeringConnectionID.NotFound, InvalidVpcPeeringConnectionId.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':vpc-peering-connection/', item.VpcPeeringConnectionId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.VpcPeeringConnectionId
      tags: item.Tags
      details: {vpcID: item.RequesterVpcInfo.VpcId, peerVPCID: item.AccepterVpcInfo.VpcId, status: item.Status.Code}
      # Both ends list a connection. It belongs to the one that asked for it.
      skip:
        foreign: item.RequesterVpcInfo.OwnerId != account
        other_region: (item.RequesterVpcInfo.Region || region) != region
        inactive: contains(['deleting', 'deleted', 'rejected', 'failed', 'expired'], item.Status.Code)
    ack:
      plural: vpcpeeringconnections
      required: [vpcPeeringConnectionID]
      spec_required: []
      reports_arn: false
      status_identity: {vpcPeeringConnectionID: vpcPeeringConnectionID}
    crossplane:
      group: ec2
      kind: VPCPeeringConnection
      plural: vpcpeeringconnections
      terraform: aws_vpc_peering_connection
      external_name: vpcPeeringConnectionID

  TransitGateway:
    title: Transit gateway
    keys:
      transitGatewayID:
        label: Transit gateway ID
        help: The ID of the transit gateway, which starts with tgw-.
        read: item.TransitGatewayId
        prefix: tgw-
    identifier_help: The transit gateway's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:transit-gateway/(?P<transitGatewayID>tgw-[0-9a-f]+)'
    accepts: ['(?P<transitGatewayID>tgw-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeTransitGateways, params: {MaxResults: '`1000`'}, result: TransitGateways}
    get:
      call: DescribeTransitGateways
      params: {TransitGatewayIds: '[transitGatewayID]'}
      result: TransitGateways[0]
      absent: [InvalidTransitGatewayID.NotFound]
    read:
      arn: item.TransitGatewayArn
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.TransitGatewayId
      tags: item.Tags
      details: {description: item.Description, state: item.State}
      skip:
        foreign: (item.OwnerId && item.OwnerId != account)
        deleting: contains(['deleting', 'deleted'], item.State)
    ack:
      plural: transitgateways
      required: [transitGatewayID]
      spec_required: []
      status_identity: {transitGatewayID: transitGatewayID}
    crossplane:
      group: ec2
      kind: TransitGateway
      plural: transitgateways
      terraform: aws_ec2_transit_gateway
      external_name: transitGatewayID

  TransitGatewayVPCAttachment:
    title: Transit gateway VPC attachment
    keys:
      id:
        label: Attachment ID
        help: The ID of the attachment, which starts with tgw-attach-.
        read: item.TransitGatewayAttachmentId
        prefix: tgw-attach-
    identifier_help: The attachment's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:transit-gateway-attachment/(?P<id>tgw-attach-[0-9a-f]+)'
    accepts: ['(?P<id>tgw-attach-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeTransitGatewayVpcAttachments, params: {MaxResults: '`1000`'}, result: TransitGatewayVpcAttachments}
    get:
      call: DescribeTransitGatewayVpcAttachments
      params: {TransitGatewayAttachmentIds: '[id]'}
      result: TransitGatewayVpcAttachments[0]
      absent: [InvalidTransitGatewayAttachmentID.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':transit-gateway-attachment/', item.TransitGatewayAttachmentId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.TransitGatewayAttachmentId
      tags: item.Tags
      details: {transitGatewayID: item.TransitGatewayId, vpcID: item.VpcId, state: item.State}
      skip:
        foreign: item.VpcOwnerId != account
        inactive: contains(['deleting', 'deleted', 'failing', 'failed', 'rejecting', 'rejected'], item.State)
    ack: {plural: transitgatewayvpcattachments, required: [id], spec_required: [], reports_arn: false, status_identity: {id: id}}
    crossplane:
      group: ec2
      kind: TransitGatewayVPCAttachment
      plural: transitgatewayvpcattachments
      terraform: aws_ec2_transit_gateway_vpc_attachment
      external_name: id

  Instance:
    title: EC2 instance
    keys:
      instanceID:
        label: Instance ID
        help: The ID of the instance, which starts with i-.
        read: item.InstanceId
        prefix: i-
    identifier_help: The instance's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:instance/(?P<instanceID>i-[0-9a-f]+)'
    accepts: ['(?P<instanceID>i-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeInstances, params: {MaxResults: '`1000`'}, result: 'Reservations[].Instances[]'}
    get:
      call: DescribeInstances
      params: {InstanceIds: '[instanceID]'}
      result: Reservations[0].Instances[0]
      absent: [InvalidInstanceID.NotFound]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':instance/', item.InstanceId)
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.InstanceId
      tags: item.Tags
      details: {instanceType: item.InstanceType, state: item.State.Name, vpcID: item.VpcId, subnetID: item.SubnetId}
      # Auto Scaling, Spot Fleet and EMR replace their instances as they see fit.
      skip:
        deleting: contains(['shutting-down', 'terminated'], item.State.Name)
        managed: >-
          item.Operator.Managed
          || item.Tags[?Key == 'aws:autoscaling:groupName' || Key == 'aws:ec2spot:fleet-request-id' || Key == 'aws:elasticmapreduce:job-flow-id']
    ack:
      plural: instances
      required: [instanceID]
      spec_required: []
      reports_arn: false
      status_identity: {instanceID: instanceID}
    crossplane:
      group: ec2
      kind: Instance
      plural: instances
      terraform: aws_instance
      external_name: instanceID
      caution: >-
        Crossplane copies the instance's user data into the resource's status, where anyone who can read it sees it.

  LaunchTemplate:
    title: EC2 launch template
    keys:
      id:
        label: Launch template ID
        help: The ID of the launch template, which starts with lt-.
        read: item.LaunchTemplateId
        prefix: lt-
    identifier_help: The launch template's ID, its name, or its ARN.
    arn_pattern: 'ec2:launch-template/(?P<id>lt-[0-9a-f]+)'
    accepts: ['(?P<id>lt-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeLaunchTemplates, params: {MaxResults: '`200`'}, result: LaunchTemplates}
    get:
      call: DescribeLaunchTemplates
      params: {LaunchTemplateIds: '[id]'}
      result: LaunchTemplates[0]
      absent: [InvalidLaunchTemplateId.NotFound, InvalidLaunchTemplateId.Malformed]
    read:
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':launch-template/', item.LaunchTemplateId)
      name: item.LaunchTemplateName
      tags: item.Tags
      details: {defaultVersion: item.DefaultVersionNumber, latestVersion: item.LatestVersionNumber}
      skip:
        managed: item.Operator.Managed || contains(item.CreatedBy || '', ':assumed-role/AWSServiceRoleFor')
    ack:
      plural: launchtemplates
      required: [id]
      spec_required: [data, name]
      reports_arn: false
      status_identity: {id: id}
      caution: >-
        ACK does not read the template's name, which its CRD requires, so its spec stays empty.
        A controller that fills it copies the template's user data into the custom resource.
    crossplane:
      group: ec2
      kind: LaunchTemplate
      plural: launchtemplates
      terraform: aws_launch_template
      external_name: id
      caution: >-
        Crossplane copies the template's user data into the resource's status, where anyone who can read it sees it.

  CapacityReservation:
    title: EC2 capacity reservation
    keys:
      capacityReservationID:
        label: Reservation ID
        help: The ID of the reservation, which starts with cr-.
        read: item.CapacityReservationId
        prefix: cr-
    identifier_help: The reservation's ID, its Name tag, or its ARN.
    arn_pattern: 'ec2:capacity-reservation/(?P<capacityReservationID>cr-[0-9a-f]+)'
    accepts: ['(?P<capacityReservationID>cr-[0-9a-f]+)']
    searchable: true
    list: {call: DescribeCapacityReservations, params: {MaxResults: '`1000`'}, result: CapacityReservations}
    get:
      call: DescribeCapacityReservations
      params: {CapacityReservationIds: '[capacityReservationID]'}
      result: CapacityReservations[0]
      absent: [InvalidCapacityReservationId.NotFound]
    read:
      arn: item.CapacityReservationArn
      name: (item.Tags[?Key == 'Name'].Value | [0]) || item.CapacityReservationId
      tags: item.Tags
      details: {instanceType: item.InstanceType, instances: item.TotalInstanceCount, availabilityZone: item.AvailabilityZone}
      skip:
        foreign: (item.OwnerId && item.OwnerId != account)
        managed: item.CapacityReservationFleetId
        inactive: contains(['expired', 'cancelling', 'cancelled', 'failed', 'payment-failed', 'unsupported'], item.State)
    ack:
      plural: capacityreservations
      required: [capacityReservationID]
      spec_required: [instanceCount, instancePlatform, instanceType]
      status_identity: {capacityReservationID: capacityReservationID}
    crossplane:
      group: ec2
      kind: CapacityReservation
      plural: capacityreservations
      terraform: aws_ec2_capacity_reservation
      external_name: capacityReservationID
