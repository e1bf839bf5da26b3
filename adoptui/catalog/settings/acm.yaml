Certificate: {}
