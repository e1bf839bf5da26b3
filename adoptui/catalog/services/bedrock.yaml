title: Bedrock
client: bedrock
iam_prefix: bedrock
types:
  InferenceProfile:
    title: Bedrock inference profile
    keys:
      arn:
        label: Inference profile ARN
        help: The ARN of the inference profile.
        read: item.inferenceProfileArn
        holds: arn
    identifier_help: The application inference profile's name, ID or ARN.
    arn_pattern: 'bedrock:application-inference-profile/[\w.:-]+'
    searchable: true
    list: {call: ListInferenceProfiles, params: {typeEquals: "'APPLICATION'"}, result: inferenceProfileSummaries}
    tags: {call: ListTagsForResource, params: {resourceARN: arn}, result: tags, absent: [ResourceNotFoundException]}
    read:
      arn: item.inferenceProfileArn
      name: item.inferenceProfileName
      aliases: [item.inferenceProfileId]
      details: {id: item.inferenceProfileId, model: "after_last(item.models[0].modelArn, '/')"}
      skip: {managed: item.type == 'SYSTEM_DEFINED'}
    ack:
      plural: inferenceprofiles
      required: [arn]
      spec_required: [inferenceProfileName, modelSource]
      by_arn: true
      caution: ACK does not read the profile's source model, and its CRD rejects a spec without modelSource, so its spec is likely to stay empty.
    crossplane:
      group: bedrock
      kind: InferenceProfile
      plural: inferenceprofiles
      terraform: aws_bedrock_inference_profile
      external_name: details.id
      name_form: {help: The ID of the inference profile.}
