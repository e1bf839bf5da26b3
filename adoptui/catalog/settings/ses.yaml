ConfigurationSet: {}
