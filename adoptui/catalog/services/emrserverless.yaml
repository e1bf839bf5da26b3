title: EMR Serverless
client: emr-serverless
iam_prefix: emr-serverless
types:
  Application:
    title: EMR Serverless application
    keys:
      id: {label: Application ID, help: The ID of the application., read: item.id}
    identifier_help: The application's ID, name or ARN.
    arn_pattern: 'emr-serverless:/applications/(?P<id>[0-9a-z]+)'
    accepts: ['(?P<id>[0-9a-z]+)']
    searchable: true
    list: {call: ListApplications, result: applications}
    tags: {call: ListTagsForResource, params: {resourceArn: arn}, result: tags, absent: [ResourceNotFoundException]}
    read: {arn: item.arn, name: item.name, details: {type: item.type, release: item.releaseLabel}, skip: {deleting: item.state == 'TERMINATED'}}
    ack: {plural: applications, required: [id], spec_required: [releaseLabel, type], status_identity: {id: id}}
    crossplane: {group: emrserverless, kind: Application, plural: applications, terraform: aws_emrserverless_application, external_name: id}
