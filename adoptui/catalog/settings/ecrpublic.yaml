Repository: {}
