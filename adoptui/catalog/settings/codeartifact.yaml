Domain: {}
PackageGroup: {}
