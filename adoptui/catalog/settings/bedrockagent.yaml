Agent: {}
