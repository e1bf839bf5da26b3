ResolverEndpoint: {}
ResolverRule: {}
ResolverRuleAssociation: {}
ResolverQueryLogConfig: {}
ResolverQueryLogConfigAssociation: {}
