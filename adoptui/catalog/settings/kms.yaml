Key: {}
Alias: {}
Grant: {}
