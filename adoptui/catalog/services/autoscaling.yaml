title: EC2 Auto Scaling
client: autoscaling
iam_prefix: autoscaling
types:
  AutoScalingGroup:
    title: Auto Scaling group
    keys:
      name: {label: Group name, help: The name of the Auto Scaling group., read: item.AutoScalingGroupName}
    identifier_help: The group's name or ARN.
    arn_pattern: 'autoscaling:autoScalingGroup:[\w-]+:autoScalingGroupName/(?P<name>[ -~]+)'
    accepts: ['(?P<name>[ -9;-~]+)']
    searchable: true
    list:
      call: DescribeAutoScalingGroups
      params: {AutoScalingGroupNames: '[name]', MaxRecords: '`100`'}
      result: AutoScalingGroups
    read:
      arn: item.AutoScalingGroupARN
      name: item.AutoScalingGroupName
      tags: item.Tags
      details: {minSize: item.MinSize, maxSize: item.MaxSize, launchTemplate: item.LaunchTemplate.LaunchTemplateName}
      # Only a group that is being deleted has a status. EKS and Elastic Beanstalk manage their own groups.
      skip:
        deleting: item.Status
        managed: item.Tags[?Key == 'eks:nodegroup-name' || Key == 'elasticbeanstalk:environment-id']
    ack: {plural: autoscalinggroups, required: [name], spec_required: [maxSize, minSize, name]}
    crossplane:
      group: autoscaling
      kind: AutoscalingGroup
      plural: autoscalinggroups
      terraform: aws_autoscaling_group
      external_name: name
