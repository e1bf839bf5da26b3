StateMachine: {}
StateMachineAlias: {}
Activity: {}
