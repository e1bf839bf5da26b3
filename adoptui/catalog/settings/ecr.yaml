Repository:
  reads:
    lifecyclePolicy:
      call: GetLifecyclePolicy
      params: &repository {repositoryName: name}
      result: lifecyclePolicyText
      absent: [LifecyclePolicyNotFoundException]
    policy:
      call: GetRepositoryPolicy
      params: *repository
      result: policyText
      absent: [RepositoryPolicyNotFoundException]
  plain: [repositoryUri]
  directives: [forceDelete]
PullThroughCacheRule:
  plain: [upstreamRegistryUrl]
RepositoryCreationTemplate: {}
