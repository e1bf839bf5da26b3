Pipe: {}
