Function: {}
Alias: {}
Version: {}
FunctionURLConfig: {}
EventSourceMapping: {}
CodeSigningConfig: {}
LayerVersion: {}
Permission: {}
