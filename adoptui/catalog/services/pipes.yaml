title: EventBridge Pipes
client: pipes
iam_prefix: pipes
types:
  Pipe:
    title: EventBridge pipe
    keys:
      name: {label: Pipe name, help: The name of the pipe., read: item.Name}
    identifier_help: The pipe's name or ARN.
    arn_pattern: 'pipes:pipe/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: ListPipes, params: {NamePrefix: name}, result: Pipes}
    tags: {call: ListTagsForResource, params: {resourceArn: arn}, result: tags, absent: [NotFoundException]}
    read: {arn: item.Arn, name: item.Name, details: {source: item.Source, target: item.Target}, skip: {deleting: item.CurrentState == 'DELETING'}}
    ack: {plural: pipes, required: [name], spec_required: [name, roleARN, source, target]}
    crossplane: {group: pipes, kind: Pipe, plural: pipes, terraform: aws_pipes_pipe, external_name: name}
