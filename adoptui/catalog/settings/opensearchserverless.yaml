Collection: {}
SecurityPolicy: {}
