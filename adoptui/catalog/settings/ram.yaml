ResourceShare: {}
Permission: {}
