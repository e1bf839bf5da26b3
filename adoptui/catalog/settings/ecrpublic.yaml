Repository:
  reads:
    catalogData:
      call: GetRepositoryCatalogData
      region: "'us-east-1'"
      params: {repositoryName: name}
      result: catalogData
      absent: [RepositoryCatalogDataNotFoundException]
  # AWS awards or works these out.
  volatile:
    - associatedRepositories
    - catalogData.artifactTypes
    - catalogData.badges
    - catalogData.marketplaceCertified
  plain: [repositoryUri]
  covered_by: {catalogData.logoImageBlob: catalogData.logoUrl}
  directives: [forceDestroy]
