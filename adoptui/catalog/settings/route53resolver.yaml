ResolverEndpoint:
  listed_whole: true
  reads:
    IpAddresses:
      call: ListResolverEndpointIpAddresses
      params: {ResolverEndpointId: id}
      result: 'IpAddresses[].{SubnetId: SubnetId, Ip: Ip, Ipv6: Ipv6}'
  volatile: [CreationTime, IpAddressCount, ModificationTime, Status, StatusMessage]
ResolverRule:
  listed_whole: true
  reads:
    Associations:
      call: ListResolverRuleAssociations
      params: {Filters: "[{Name: 'ResolverRuleId', Values: [id]}]"}
      result: ResolverRuleAssociations
  volatile: [
    Associations.Status, Associations.StatusMessage, CreationTime, ModificationTime, ShareStatus, Status,
    StatusMessage]
  references: {ResolverEndpointId: route53resolver.ResolverEndpoint}
  not_references: [Associations.Id, Associations.ResolverRuleId, Associations.VPCId]
  directives: [associations.status, associations.statusMessage]  # they cannot be set
ResolverRuleAssociation:
  listed_whole: true
  volatile: [Status, StatusMessage]
  references: {ResolverRuleId: route53resolver.ResolverRule}
ResolverQueryLogConfig:
  listed_whole: true
  volatile: [AssociationCount, CreationTime, ShareStatus, Status]
ResolverQueryLogConfigAssociation:
  listed_whole: true
  volatile: [CreationTime, Error, ErrorMessage, Status]
  references: {ResolverQueryLogConfigId: route53resolver.ResolverQueryLogConfig}
