FileSystem: {}
AccessPoint: {}
MountTarget: {}
