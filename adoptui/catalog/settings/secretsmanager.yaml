Secret: {}
