UserPool: {}
