Rule: {}
