Rule:
  describe: {call: GetRule, params: {Identifier: identifier}, result: '@', absent: [ResourceNotFoundException]}
  own: "merge(item, {Locked: item.LockState == 'locked'})"  # pending_unlock ends by itself
  volatile: [LockState, Status]
