Application: {}
