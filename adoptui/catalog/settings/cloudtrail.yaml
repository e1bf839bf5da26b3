Trail: {}
EventDataStore: {}
