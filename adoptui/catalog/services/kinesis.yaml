title: Kinesis
client: kinesis
iam_prefix: kinesis
types:
  Stream:
    title: Kinesis data stream
    keys:
      name: {label: Stream name, help: The name of the stream., read: item.StreamName}
    identifier_help: The stream's name or ARN.
    arn_pattern: 'kinesis:stream/(?P<name>[\w.-]+)'
    accepts: ['(?P<name>[\w.-]+)']
    list: {call: ListStreams, result: StreamSummaries}
    get: {call: DescribeStreamSummary, params: {StreamName: name}, result: StreamDescriptionSummary, absent: &gone [ResourceNotFoundException]}
    tags: {call: ListTagsForStream, params: {StreamName: name}, pages: {ExclusiveStartTagKey: 'HasMoreTags && Tags[-1].Key'}, result: Tags, absent: *gone}
    read: {arn: item.StreamARN, name: item.StreamName, details: {mode: item.StreamModeDetails.StreamMode}, skip: {deleting: item.StreamStatus == 'DELETING'}}
    ack: {plural: streams, required: [name], spec_required: [name]}
    crossplane: {group: kinesis, kind: Stream, plural: streams, terraform: aws_kinesis_stream, external_name: name, terraform_id: arn, separator: /}
