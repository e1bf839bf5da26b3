EventBus: {}
Rule: {}
Archive: {}
Endpoint: {}
