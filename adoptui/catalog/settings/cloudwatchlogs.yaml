LogGroup: {}
