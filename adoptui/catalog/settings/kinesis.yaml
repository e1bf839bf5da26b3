Stream: {}
