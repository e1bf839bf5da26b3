Cluster: {}
Nodegroup: {}
Addon: {}
FargateProfile: {}
Capability: {}
AccessEntry: {}
PodIdentityAssociation: {}
IdentityProviderConfig: {}
