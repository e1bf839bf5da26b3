Repository: {}
PullThroughCacheRule: {}
RepositoryCreationTemplate: {}
