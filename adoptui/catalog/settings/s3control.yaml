AccessPoint: {}
