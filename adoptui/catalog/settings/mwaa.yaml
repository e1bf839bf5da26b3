Environment: {}
