WebACL: {}
RuleGroup: {}
IPSet: {}
