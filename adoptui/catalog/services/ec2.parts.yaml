types:
  SecurityGroupIngressRule: &rule
    title: Security group inbound rule
    part_of: groupID
    keys:
      id: {label: Rule ID, help: The ID of the rule., read: item.SecurityGroupRuleId, prefix: sgr-}
      groupID: {label: Security group, help: The group that has the rule., read: item.GroupId, prefix: sg-, refers_to: ec2.SecurityGroup}
    identifier_help: The rule's ID or ARN.
    arn_pattern: 'ec2:security-group-rule/(?P<id>sgr-\w+)'
    accepts: ['(?P<id>sgr-\w+)']
    searchable: true
    list: {call: DescribeSecurityGroupRules, params: {MaxResults: '`1000`'}, result: SecurityGroupRules}
    get:
      call: DescribeSecurityGroupRules
      params: {SecurityGroupRuleIds: '[id]'}
      result: SecurityGroupRules[0]
      absent: [InvalidSecurityGroupRuleId.NotFound]
    read: &read
      arn: concat('arn:', partition, ':ec2:', region, ':', account, ':security-group-rule/', id)
      name: item.Tags[?Key == 'Name'].Value | [0]
      tags: item.Tags
      details:
        protocol: item.IpProtocol
        fromPort: item.FromPort
        toPort: item.ToPort
        peer: item.CidrIpv4 || item.CidrIpv6 || item.PrefixListId || item.ReferencedGroupInfo.GroupId
      skip:
        other_type: item.IsEgress
        foreign: (item.GroupOwnerId || account) != account
    crossplane:
      group: ec2
      kind: SecurityGroupIngressRule
      plural: securitygroupingressrules
      terraform: aws_vpc_security_group_ingress_rule
      external_name: id
      for_provider: {securityGroupId: groupID}

  SecurityGroupEgressRule:
    <<: *rule
    title: Security group outbound rule
    read: {<<: *read, skip: {other_type: "!(item.IsEgress)", foreign: (item.GroupOwnerId || account) != account}}
    crossplane:
      group: ec2
      kind: SecurityGroupEgressRule
      plural: securitygroupegressrules
      terraform: aws_vpc_security_group_egress_rule
      external_name: id
      for_provider: {securityGroupId: groupID}

  Route:
    title: VPC route
    part_of: routeTableID
    keys:
      destination:
        label: Destination
        help: The route's CIDR block or prefix list.
        read: item.DestinationCidrBlock || item.DestinationIpv6CidrBlock || item.DestinationPrefixListId
      routeTableID: &table {label: Route table, help: The ID of the route table., read: outer.RouteTableId, prefix: rtb-, refers_to: ec2.RouteTable}
    identifier_help: The route's destination, or table_destination.
    accepts: ['((?P<routeTableID>rtb-\w+)_)?(?P<destination>[\da-f.:]+/\d+|pl-\w+)']
    list: &tables
      call: DescribeRouteTables
      params: {RouteTableIds: '[routeTableID]', MaxResults: '(routeTableID == `null` && `100`) || `null`'}
      result: RouteTables
      split: item.Routes
      absent: [InvalidRouteTableID.NotFound]
    read:
      name: concat(routeTableID, '_', destination)
      details:
        ipv4: item.DestinationCidrBlock
        ipv6: item.DestinationIpv6CidrBlock
        prefixList: item.DestinationPrefixListId
        target: item.GatewayId || item.NatGatewayId || item.TransitGatewayId || item.VpcPeeringConnectionId || item.NetworkInterfaceId
      # AWS keeps the local route, propagated routes, and those of gateway endpoints and VPC Lattice.
      skip:
        managed: >-
          (item.Origin && item.Origin != 'CreateRoute')
          || contains(['local', 'VpcLattice'], item.GatewayId)
          || (item.DestinationPrefixListId && starts_with(item.GatewayId || '', 'vpce-'))
        foreign: outer.OwnerId != account
    crossplane:
      group: ec2
      kind: Route
      plural: routes
      terraform: aws_route
      external_name: concat(routeTableID, '_', destination)
      for_provider:
        routeTableId: routeTableID
        destinationCidrBlock: details.ipv4
        destinationIpv6CidrBlock: details.ipv6
        destinationPrefixListId: details.prefixList

  RouteTableAssociation:
    title: Route table association
    part_of: routeTableID
    keys:
      id: {label: Association ID, help: The ID of the association., read: item.RouteTableAssociationId, prefix: rtbassoc-}
      routeTableID: *table
    identifier_help: The association's ID.
    accepts: ['(?P<id>rtbassoc-\w+)']
    list: {<<: *tables, split: item.Associations}
    read:
      name: id
      details: {subnetID: item.SubnetId, gatewayID: item.GatewayId}
      skip:
        managed: item.Main
        foreign: outer.OwnerId != account
        inactive: contains(['disassociating', 'disassociated'], item.AssociationState.State)
    crossplane:
      group: ec2
      kind: RouteTableAssociation
      plural: routetableassociations
      terraform: aws_route_table_association
      external_name: id
      for_provider: {routeTableId: routeTableID, subnetId: details.subnetID, gatewayId: details.gatewayID}
