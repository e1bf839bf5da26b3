Firewall: {}
FirewallPolicy: {}
RuleGroup: {}
