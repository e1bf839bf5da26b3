Domain:
  volatile: [status]
  renamed: {domain: name}
PackageGroup:
  volatile:  # these follow from the domain's other groups
    - originConfiguration.restrictions.EXTERNAL_UPSTREAM.effectiveMode
    - originConfiguration.restrictions.EXTERNAL_UPSTREAM.inheritedFrom
    - originConfiguration.restrictions.INTERNAL_UPSTREAM.effectiveMode
    - originConfiguration.restrictions.INTERNAL_UPSTREAM.inheritedFrom
    - originConfiguration.restrictions.PUBLISH.effectiveMode
    - originConfiguration.restrictions.PUBLISH.inheritedFrom
    - parent
  steady: [originConfiguration.restrictions]
