title: Elastic Load Balancing
client: elbv2
iam_prefix: elasticloadbalancing
types:
  LoadBalancer:
    title: Load balancer
    keys:
      name:
        label: Load balancer name
        help: The name of the application, network or gateway load balancer.
        read: item.LoadBalancerName
        never_has: /
    identifier_help: The load balancer's name or ARN.
    arn_pattern: 'elasticloadbalancing:loadbalancer/(app|net|gwy)/(?P<name>[\w-]+)/\w+'
    accepts: ['(?P<name>[\w-]+)']
    list: {call: DescribeLoadBalancers, result: LoadBalancers}
    get: {call: DescribeLoadBalancers, params: {Names: '[name]'}, result: 'LoadBalancers[0]', absent: [LoadBalancerNotFound]}
    tags: &tags
      call: DescribeTags
      params: {ResourceArns: '[arn]'}
      result: TagDescriptions[0].Tags
      absent: [LoadBalancerNotFound, TargetGroupNotFound, ListenerNotFound, RuleNotFound]
    read:
      arn: item.LoadBalancerArn
      name: item.LoadBalancerName
      details: {type: item.Type, scheme: item.Scheme, dnsName: item.DNSName, vpcID: item.VpcId}
    ack: {plural: loadbalancers, required: [name], spec_required: []}
    crossplane:
      group: elbv2
      kind: LB
      plural: lbs
      terraform: aws_lb
      external_name: arn
      name_form: {holds: arn, help: Give the load balancer's ARN.}

  TargetGroup:
    title: Load balancer target group
    keys:
      name: {label: Target group name, help: The name of the target group., read: item.TargetGroupName, never_has: /}
    identifier_help: The target group's name or ARN.
    arn_pattern: 'elasticloadbalancing:targetgroup/(?P<name>[\w-]+)/\w+'
    accepts: ['(?P<name>[\w-]+)']
    list: {call: DescribeTargetGroups, result: TargetGroups}
    get: {call: DescribeTargetGroups, params: {Names: '[name]'}, result: 'TargetGroups[0]', absent: [TargetGroupNotFound]}
    tags: *tags
    read:
      arn: item.TargetGroupArn
      name: item.TargetGroupName
      details: {targetType: item.TargetType, protocol: item.Protocol, port: item.Port, vpcID: item.VpcId}
    ack: {plural: targetgroups, required: [name], spec_required: [name]}
    crossplane:
      group: elbv2
      kind: LBTargetGroup
      plural: lbtargetgroups
      terraform: aws_lb_target_group
      external_name: arn
      name_form: {holds: arn, help: Give the target group's ARN.}

  Listener:
    title: Load balancer listener
    keys:
      arn: {label: Listener ARN, help: The ARN of the listener., read: item.ListenerArn, holds: arn}
    identifier_help: The listener's ARN, or its load balancer's name and its port, as in web:443.
    arn_pattern: 'elasticloadbalancing:listener/(app|net|gwy)/(?P<loadBalancer>[\w-]+)/\w+/\w+'
    searchable: true
    list:
      call: DescribeListeners
      parent: {type: elbv2.LoadBalancer, gives: {loadBalancer: name, loadBalancerARN: arn}}
      params: {LoadBalancerArn: loadBalancerARN}
      result: Listeners
      absent: [LoadBalancerNotFound]
    get:
      call: DescribeListeners
      params: {ListenerArns: '[arn]'}
      result: Listeners[0]
      absent: [ListenerNotFound, LoadBalancerNotFound]
    tags: *tags
    read:
      arn: item.ListenerArn
      name: (item.Port && concat(loadBalancer, ':', to_string(item.Port))) || loadBalancer
      details: {loadBalancerARN: item.LoadBalancerArn, protocol: item.Protocol, port: item.Port}
    ack: {plural: listeners, required: [arn], spec_required: [defaultActions], by_arn: true}
    crossplane: {group: elbv2, kind: LBListener, plural: lblisteners, terraform: aws_lb_listener, external_name: arn}

  Rule:
    title: Load balancer listener rule
    keys:
      arn: {label: Rule ARN, help: The ARN of the listener rule., read: item.RuleArn, holds: arn}
    identifier_help: The rule's ARN, or its name in the inventory.
    arn_pattern: 'elasticloadbalancing:listener-rule/(app|net)/(?P<loadBalancer>[\w-]+)/\w+/\w+/\w+'
    searchable: true
    list:
      call: DescribeRules
      parent:
        type: elbv2.Listener
        gives: {loadBalancer: loadBalancer, listenerARN: arn}
        only: item.Port  # a gateway load balancer's listener has neither a port nor rules
      params: {ListenerArn: listenerARN}
      result: Rules
      absent: [ListenerNotFound]
    get: {call: DescribeRules, params: {RuleArns: '[arn]'}, result: 'Rules[0]', absent: [RuleNotFound, ListenerNotFound]}
    tags: *tags
    read:
      arn: item.RuleArn
      name: concat(loadBalancer, ' rule ', item.Priority)
      details:
        listenerARN: replace(before_last(item.RuleArn, '/'), ':listener-rule/', ':listener/')
        priority: item.Priority
      skip: {managed: item.IsDefault}  # it is the listener's default action
    ack: {plural: rules, required: [arn], spec_required: [actions, conditions, priority], by_arn: true}
    crossplane: {group: elbv2, kind: LBListenerRule, plural: lblistenerrules, terraform: aws_lb_listener_rule, external_name: arn}
