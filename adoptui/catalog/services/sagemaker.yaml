title: SageMaker
client: sagemaker
iam_prefix: sagemaker
types:
  Endpoint:
    title: SageMaker endpoint
    keys:
      endpointName: {label: Endpoint name, help: The name of the inference endpoint., read: item.EndpointName}
    identifier_help: The endpoint's name or ARN.
    # No ARN pattern here has a group for the name, because an ARN may hold it in lower case.
    arn_pattern: 'sagemaker:endpoint/[\w-]+'
    accepts: ['(?P<endpointName>[\w-]+)']
    list: {call: ListEndpoints, params: {MaxResults: '`100`'}, result: Endpoints}
    get:
      call: DescribeEndpoint
      params: {EndpointName: endpointName}
      result: '@'
      absent: ['ValidationException: Could not find endpoint']
    tags: &tags {call: ListTags, params: {ResourceArn: arn}, result: Tags}
    read:
      arn: item.EndpointArn
      name: item.EndpointName
      details: {status: item.EndpointStatus}
      skip: {deleting: item.EndpointStatus == 'Deleting'}
    ack: {plural: endpoints, required: [endpointName], spec_required: [endpointConfigName, endpointName]}
    crossplane:
      group: sagemaker
      kind: Endpoint
      plural: endpoints
      terraform: aws_sagemaker_endpoint
      external_name: endpointName

  EndpointConfig:
    title: SageMaker endpoint configuration
    keys:
      endpointConfigName:
        label: Endpoint configuration name
        help: The name of the endpoint configuration.
        read: item.EndpointConfigName
    identifier_help: The endpoint configuration's name or ARN.
    arn_pattern: 'sagemaker:endpoint-config/[\w-]+'
    accepts: ['(?P<endpointConfigName>[\w-]+)']
    list:
      call: ListEndpointConfigs
      params: {MaxResults: '`100`', NameContains: endpointConfigName}
      result: EndpointConfigs
    tags: *tags
    read: {arn: item.EndpointConfigArn, name: item.EndpointConfigName, details: {created: item.CreationTime}}
    ack:
      plural: endpointconfigs
      required: [endpointConfigName]
      spec_required: [endpointConfigName, productionVariants]
    crossplane:
      group: sagemaker
      kind: EndpointConfiguration
      plural: endpointconfigurations
      terraform: aws_sagemaker_endpoint_configuration
      external_name: endpointConfigName

  InferenceComponent:
    title: SageMaker inference component
    keys:
      inferenceComponentName:
        label: Inference component name
        help: The name of the inference component.
        read: item.InferenceComponentName
    identifier_help: The inference component's name or ARN.
    arn_pattern: 'sagemaker:inference-component/[\w-]+'
    accepts: ['(?P<inferenceComponentName>[\w-]+)']
    list:
      call: ListInferenceComponents
      params: {MaxResults: '`100`', NameContains: inferenceComponentName}
      result: InferenceComponents
    tags: *tags
    read:
      arn: item.InferenceComponentArn
      name: item.InferenceComponentName
      details: {endpoint: item.EndpointName, variant: item.VariantName, status: item.InferenceComponentStatus}
      skip: {deleting: item.InferenceComponentStatus == 'Deleting'}
    ack:
      plural: inferencecomponents
      required: [inferenceComponentName]
      spec_required: [endpointName, inferenceComponentName, specification]
      caution: &caution >-
        ACK copies its environment variables into the custom resource, where anyone who can read the namespace
        sees them.

  Model:
    title: SageMaker model
    keys:
      modelName: {label: Model name, help: The name of the model., read: item.ModelName}
    identifier_help: The model's name or ARN.
    arn_pattern: 'sagemaker:model/[\w-]+'
    accepts: ['(?P<modelName>[\w-]+)']
    list: {call: ListModels, params: {MaxResults: '`100`', NameContains: modelName}, result: Models}
    tags: *tags
    read: {arn: item.ModelArn, name: item.ModelName, details: {created: item.CreationTime}}
    ack:
      plural: models
      required: [modelName]
      spec_required: [modelName]
      caution: *caution
    crossplane:
      group: sagemaker
      kind: Model
      plural: models
      terraform: aws_sagemaker_model
      external_name: modelName

  ModelPackageGroup:
    title: SageMaker model package group
    keys:
      modelPackageGroupName:
        label: Model package group name
        help: The name of the model package group.
        read: item.ModelPackageGroupName
    identifier_help: The model package group's name or ARN.
    arn_pattern: 'sagemaker:model-package-group/[\w-]+'
    accepts: ['(?P<modelPackageGroupName>[\w-]+)']
    list:
      call: ListModelPackageGroups
      params: {MaxResults: '`100`', NameContains: modelPackageGroupName}
      result: ModelPackageGroupSummaryList
    tags: *tags
    read:
      arn: item.ModelPackageGroupArn
      name: item.ModelPackageGroupName
      details: {status: item.ModelPackageGroupStatus}
      skip: {deleting: item.ModelPackageGroupStatus == 'Deleting'}
    ack: {plural: modelpackagegroups, required: [modelPackageGroupName], spec_required: [modelPackageGroupName]}
    crossplane:
      group: sagemaker
      kind: ModelPackageGroup
      plural: modelpackagegroups
      terraform: aws_sagemaker_model_package_group
      external_name: modelPackageGroupName

  ModelPackage:
    title: SageMaker model package
    keys:
      arn: {label: Model package ARN, help: The ARN of the model package., read: item.ModelPackageArn, holds: arn}
    identifier_help: The package's ARN, or its name or group/version as the ARN spells it.
    arn_pattern: 'sagemaker:model-package/[\w-]+(/\d+)?'
    searchable: true
    list:
      call: ListModelPackages
      params: {MaxResults: '`100`', ModelPackageType: "'Both'"}
      result: ModelPackageSummaryList
    get:
      call: DescribeModelPackage
      params: {ModelPackageName: arn}
      result: '@'
      absent: ['ValidationException: does not exist']
    # A version in a group takes no tags of its own.
    tags: {call: ListTags, params: {ResourceArn: arn}, result: Tags, absent: ['ValidationException: not supported']}
    read:
      arn: item.ModelPackageArn
      name: after_first(item.ModelPackageArn, '/')
      details:
        group: item.ModelPackageGroupName
        approval: item.ModelApprovalStatus
        status: item.ModelPackageStatus
      skip: {deleting: item.ModelPackageStatus == 'Deleting'}
    ack:
      plural: modelpackages
      required: [arn]
      by_arn: true
      caution: *caution

  FeatureGroup:
    title: SageMaker feature group
    keys:
      featureGroupName: {label: Feature group name, help: The name of the feature group., read: item.FeatureGroupName}
    identifier_help: The feature group's name or ARN.
    arn_pattern: 'sagemaker:feature-group/[\w-]+'
    accepts: ['(?P<featureGroupName>[\w-]+)']
    list:
      call: ListFeatureGroups
      params: {MaxResults: '`100`', NameContains: featureGroupName}
      result: FeatureGroupSummaries
    tags: *tags
    read:
      arn: item.FeatureGroupArn
      name: item.FeatureGroupName
      details: {status: item.FeatureGroupStatus, offlineStore: item.OfflineStoreStatus.Status}
      skip: {deleting: item.FeatureGroupStatus == 'Deleting'}
    ack:
      plural: featuregroups
      required: [featureGroupName]
      spec_required: [eventTimeFeatureName, featureDefinitions, featureGroupName, recordIdentifierFeatureName]
    crossplane:
      group: sagemaker
      kind: FeatureGroup
      plural: featuregroups
      terraform: aws_sagemaker_feature_group
      external_name: featureGroupName

  NotebookInstance:
    title: SageMaker notebook instance
    keys:
      notebookInstanceName:
        label: Notebook instance name
        help: The name of the notebook instance.
        read: item.NotebookInstanceName
    identifier_help: The notebook instance's name or ARN.
    arn_pattern: 'sagemaker:notebook-instance/[\w-]+'
    accepts: ['(?P<notebookInstanceName>[\w-]+)']
    list:
      call: ListNotebookInstances
      params: {MaxResults: '`100`', NameContains: notebookInstanceName}
      result: NotebookInstances
    tags: *tags
    read:
      arn: item.NotebookInstanceArn
      name: item.NotebookInstanceName
      details: {instanceType: item.InstanceType, status: item.NotebookInstanceStatus}
      skip: {deleting: item.NotebookInstanceStatus == 'Deleting'}
    ack:
      plural: notebookinstances
      required: [notebookInstanceName]
      spec_required: [instanceType, notebookInstanceName, roleARN]
    crossplane:
      group: sagemaker
      kind: NotebookInstance
      plural: notebookinstances
      terraform: aws_sagemaker_notebook_instance
      external_name: notebookInstanceName

  NotebookInstanceLifecycleConfig:
    title: SageMaker notebook lifecycle configuration
    keys:
      notebookInstanceLifecycleConfigName:
        label: Notebook lifecycle configuration name
        help: The name of the notebook lifecycle configuration.
        read: item.NotebookInstanceLifecycleConfigName
    identifier_help: The notebook lifecycle configuration's name or ARN.
    arn_pattern: 'sagemaker:notebook-instance-lifecycle-config/[\w-]+'
    accepts: ['(?P<notebookInstanceLifecycleConfigName>[\w-]+)']
    # There is no `get`, because that returns its scripts.
    list:
      call: ListNotebookInstanceLifecycleConfigs
      params: {MaxResults: '`100`', NameContains: notebookInstanceLifecycleConfigName}
      result: NotebookInstanceLifecycleConfigs
    tags: *tags
    read:
      arn: item.NotebookInstanceLifecycleConfigArn
      name: item.NotebookInstanceLifecycleConfigName
      details: {created: item.CreationTime}
    ack:
      plural: notebookinstancelifecycleconfigs
      required: [notebookInstanceLifecycleConfigName]
      spec_required: [notebookInstanceLifecycleConfigName]
      caution: ACK copies the scripts, with any secret in them, into the custom resource.
    crossplane:
      group: sagemaker
      kind: NotebookInstanceLifecycleConfiguration
      plural: notebookinstancelifecycleconfigurations
      terraform: aws_sagemaker_notebook_instance_lifecycle_configuration
      external_name: notebookInstanceLifecycleConfigName
      caution: Crossplane copies the scripts, with any secret in them, into the custom resource.

  Pipeline:
    title: SageMaker pipeline
    keys:
      pipelineName: {label: Pipeline name, help: The name of the pipeline., read: item.PipelineName}
    identifier_help: The pipeline's name or ARN.
    arn_pattern: 'sagemaker:pipeline/[\w-]+'
    accepts: ['(?P<pipelineName>[\w-]+)']
    list:
      call: ListPipelines
      params: {MaxResults: '`100`', PipelineNamePrefix: pipelineName}
      result: PipelineSummaries
    tags: *tags
    read:
      arn: item.PipelineArn
      name: item.PipelineName
      details: {displayName: item.PipelineDisplayName, role: item.RoleArn}
    ack: {plural: pipelines, required: [pipelineName], spec_required: [pipelineName, roleARN]}

  PipelineExecution:
    title: SageMaker pipeline execution
    keys:
      arn:
        label: Pipeline execution ARN
        help: The ARN of the pipeline execution.
        read: item.PipelineExecutionArn
        holds: arn
    identifier_help: The execution's ARN, or its name in the inventory.
    arn_pattern: 'sagemaker:pipeline/(?P<pipelineName>[\w-]+)/execution/[\w-]+'
    searchable: true
    list:
      call: ListPipelineExecutions
      parent: {type: sagemaker.Pipeline, gives: {pipelineName: pipelineName}}
      params: {PipelineName: pipelineName, MaxResults: '`100`'}
      result: PipelineExecutionSummaries
      absent: [ResourceNotFound]
    get:
      call: DescribePipelineExecution
      params: {PipelineExecutionArn: arn}
      result: '@'
      absent: [ResourceNotFound]
    read:
      arn: item.PipelineExecutionArn
      name: replace(after_first(item.PipelineExecutionArn, '/'), '/execution/', '/')
      details: {displayName: item.PipelineExecutionDisplayName, status: item.PipelineExecutionStatus}
    ack:
      plural: pipelineexecutions
      required: [arn]
      spec_required: [pipelineName]
      by_arn: true
      caution: ACK fills the spec's pipelineName with the start of the pipeline's ARN, not with its name.

  Project:
    title: SageMaker project
    keys:
      projectName: {label: Project name, help: The name of the project., read: item.ProjectName}
    identifier_help: The project's name or ARN.
    arn_pattern: 'sagemaker:project/[\w-]+'
    accepts: ['(?P<projectName>[\w-]+)']
    list: {call: ListProjects, params: {MaxResults: '`100`', NameContains: projectName}, result: ProjectSummaryList}
    tags: *tags
    read:
      arn: item.ProjectArn
      name: item.ProjectName
      details: {id: item.ProjectId, status: item.ProjectStatus}
      skip: {deleting: "contains(['DeleteInProgress', 'DeleteCompleted'], item.ProjectStatus)"}
    ack: {plural: projects, required: [projectName], spec_required: [projectName]}

  TrainingJob:
    title: SageMaker training job
    keys:
      trainingJobName: {label: Training job name, help: The name of the training job., read: item.TrainingJobName}
    identifier_help: The training job's name or ARN.
    arn_pattern: 'sagemaker:training-job/[\w-]+'
    accepts: ['(?P<trainingJobName>[\w-]+)']
    list: {call: ListTrainingJobs, params: {MaxResults: '`100`'}, result: TrainingJobSummaries}
    # A scan reads jobs from the listing alone. This spares a lookup the whole history.
    get:
      call: DescribeTrainingJob
      params: {TrainingJobName: trainingJobName}
      result: '@'
      absent: &absent [ResourceNotFound, 'ValidationException: Could not find', 'ValidationException: not found']
    tags: *tags
    read:
      arn: item.TrainingJobArn
      name: item.TrainingJobName
      details: {status: item.TrainingJobStatus, created: item.CreationTime}
      skip: {deleting: item.TrainingJobStatus == 'Deleting'}
    ack:
      plural: trainingjobs
      required: [trainingJobName]
      spec_required: [algorithmSpecification, outputDataConfig, resourceConfig, roleARN, stoppingCondition, trainingJobName]
      caution: *caution

  ProcessingJob:
    title: SageMaker processing job
    keys:
      processingJobName:
        label: Processing job name
        help: The name of the processing job.
        read: item.ProcessingJobName
    identifier_help: The processing job's name or ARN.
    arn_pattern: 'sagemaker:processing-job/[\w-]+'
    accepts: ['(?P<processingJobName>[\w-]+)']
    list: {call: ListProcessingJobs, params: {MaxResults: '`100`'}, result: ProcessingJobSummaries}
    get:
      call: DescribeProcessingJob
      params: {ProcessingJobName: processingJobName}
      result: '@'
      absent: *absent
    tags: *tags
    read:
      arn: item.ProcessingJobArn
      name: item.ProcessingJobName
      details: {status: item.ProcessingJobStatus, created: item.CreationTime}
    ack:
      plural: processingjobs
      required: [processingJobName]
      spec_required: [appSpecification, processingJobName, processingResources, roleARN]
      caution: *caution

  TransformJob:
    title: SageMaker transform job
    keys:
      transformJobName: {label: Transform job name, help: The name of the transform job., read: item.TransformJobName}
    identifier_help: The transform job's name or ARN.
    arn_pattern: 'sagemaker:transform-job/[\w-]+'
    accepts: ['(?P<transformJobName>[\w-]+)']
    list: {call: ListTransformJobs, params: {MaxResults: '`100`'}, result: TransformJobSummaries}
    get:
      call: DescribeTransformJob
      params: {TransformJobName: transformJobName}
      result: '@'
      absent: *absent
    tags: *tags
    read:
      arn: item.TransformJobArn
      name: item.TransformJobName
      details: {status: item.TransformJobStatus, created: item.CreationTime}
    ack:
      plural: transformjobs
      required: [transformJobName]
      spec_required: [modelName, transformInput, transformJobName, transformOutput, transformResources]
      caution: *caution

  HyperParameterTuningJob:
    title: SageMaker tuning job
    keys:
      hyperParameterTuningJobName:
        label: Tuning job name
        help: The name of the tuning job.
        read: item.HyperParameterTuningJobName
    identifier_help: The tuning job's name or ARN.
    arn_pattern: 'sagemaker:hyper-parameter-tuning-job/[\w-]+'
    accepts: ['(?P<hyperParameterTuningJobName>[\w-]+)']
    list:
      call: ListHyperParameterTuningJobs
      params: {MaxResults: '`100`'}
      result: HyperParameterTuningJobSummaries
    get:
      call: DescribeHyperParameterTuningJob
      params: {HyperParameterTuningJobName: hyperParameterTuningJobName}
      result: '@'
      absent: *absent
    tags: *tags
    read:
      arn: item.HyperParameterTuningJobArn
      name: item.HyperParameterTuningJobName
      details: {status: item.HyperParameterTuningJobStatus, created: item.CreationTime}
      skip: {deleting: item.HyperParameterTuningJobStatus == 'Deleting'}
    ack:
      plural: hyperparametertuningjobs
      required: [hyperParameterTuningJobName]
      spec_required: [hyperParameterTuningJobConfig, hyperParameterTuningJobName]

  LabelingJob:
    title: SageMaker labeling job
    keys:
      labelingJobName: {label: Labeling job name, help: The name of the labeling job., read: item.LabelingJobName}
    identifier_help: The labeling job's name or ARN.
    arn_pattern: 'sagemaker:labeling-job/[\w-]+'
    accepts: ['(?P<labelingJobName>[\w-]+)']
    list:
      call: ListLabelingJobs
      params: {MaxResults: '`100`', NameContains: labelingJobName}
      result: LabelingJobSummaryList
    tags: *tags
    read:
      arn: item.LabelingJobArn
      name: item.LabelingJobName
      details: {status: item.LabelingJobStatus, created: item.CreationTime}
    ack:
      plural: labelingjobs
      required: [labelingJobName]
      spec_required: [humanTaskConfig, inputConfig, labelAttributeName, labelingJobName, outputConfig, roleARN]

  MonitoringSchedule:
    title: SageMaker monitoring schedule
    keys:
      monitoringScheduleName:
        label: Monitoring schedule name
        help: The name of the monitoring schedule.
        read: item.MonitoringScheduleName
    identifier_help: The monitoring schedule's name or ARN.
    arn_pattern: 'sagemaker:monitoring-schedule/[\w-]+'
    accepts: ['(?P<monitoringScheduleName>[\w-]+)']
    list:
      call: ListMonitoringSchedules
      params: {MaxResults: '`100`', NameContains: monitoringScheduleName}
      result: MonitoringScheduleSummaries
    tags: *tags
    read:
      arn: item.MonitoringScheduleArn
      name: item.MonitoringScheduleName
      details: {endpoint: item.EndpointName, type: item.MonitoringType, status: item.MonitoringScheduleStatus}
    ack:
      plural: monitoringschedules
      required: [monitoringScheduleName]
      spec_required: [monitoringScheduleConfig, monitoringScheduleName]
      caution: *caution

  DataQualityJobDefinition:
    title: SageMaker data quality job definition
    keys:
      jobDefinitionName: &jobDefinitionName
        label: Job definition name
        help: The name of the job definition.
        read: item.MonitoringJobDefinitionName
    identifier_help: The job definition's name or ARN.
    arn_pattern: 'sagemaker:data-quality-job-definition/[\w-]+'
    accepts: ['(?P<jobDefinitionName>[\w-]+)']
    list:
      call: ListDataQualityJobDefinitions
      params: {MaxResults: '`100`', NameContains: jobDefinitionName}
      result: JobDefinitionSummaries
    tags: *tags
    read:
      arn: item.MonitoringJobDefinitionArn
      name: item.MonitoringJobDefinitionName
      details: {endpoint: item.EndpointName}
    ack:
      plural: dataqualityjobdefinitions
      required: [jobDefinitionName]
      spec_required:
        - dataQualityAppSpecification
        - dataQualityJobInput
        - dataQualityJobOutputConfig
        - jobDefinitionName
        - jobResources
        - roleARN
      caution: *caution

  ModelBiasJobDefinition:
    title: SageMaker model bias job definition
    keys:
      jobDefinitionName: *jobDefinitionName
    identifier_help: The job definition's name or ARN.
    arn_pattern: 'sagemaker:model-bias-job-definition/[\w-]+'
    accepts: ['(?P<jobDefinitionName>[\w-]+)']
    list:
      call: ListModelBiasJobDefinitions
      params: {MaxResults: '`100`', NameContains: jobDefinitionName}
      result: JobDefinitionSummaries
    tags: *tags
    read:
      arn: item.MonitoringJobDefinitionArn
      name: item.MonitoringJobDefinitionName
      details: {endpoint: item.EndpointName}
    ack:
      plural: modelbiasjobdefinitions
      required: [jobDefinitionName]
      spec_required:
        - jobDefinitionName
        - jobResources
        - modelBiasAppSpecification
        - modelBiasJobInput
        - modelBiasJobOutputConfig
        - roleARN
      caution: *caution

  ModelExplainabilityJobDefinition:
    title: SageMaker model explainability job definition
    keys:
      jobDefinitionName: *jobDefinitionName
    identifier_help: The job definition's name or ARN.
    arn_pattern: 'sagemaker:model-explainability-job-definition/[\w-]+'
    accepts: ['(?P<jobDefinitionName>[\w-]+)']
    list:
      call: ListModelExplainabilityJobDefinitions
      params: {MaxResults: '`100`', NameContains: jobDefinitionName}
      result: JobDefinitionSummaries
    tags: *tags
    read:
      arn: item.MonitoringJobDefinitionArn
      name: item.MonitoringJobDefinitionName
      details: {endpoint: item.EndpointName}
    ack:
      plural: modelexplainabilityjobdefinitions
      required: [jobDefinitionName]
      spec_required:
        - jobDefinitionName
        - jobResources
        - modelExplainabilityAppSpecification
        - modelExplainabilityJobInput
        - modelExplainabilityJobOutputConfig
        - roleARN
      caution: *caution

  ModelQualityJobDefinition:
    title: SageMaker model quality job definition
    keys:
      jobDefinitionName: *jobDefinitionName
    identifier_help: The job definition's name or ARN.
    arn_pattern: 'sagemaker:model-quality-job-definition/[\w-]+'
    accepts: ['(?P<jobDefinitionName>[\w-]+)']
    list:
      call: ListModelQualityJobDefinitions
      params: {MaxResults: '`100`', NameContains: jobDefinitionName}
      result: JobDefinitionSummaries
    tags: *tags
    read:
      arn: item.MonitoringJobDefinitionArn
      name: item.MonitoringJobDefinitionName
      details: {endpoint: item.EndpointName}
    ack:
      plural: modelqualityjobdefinitions
      required: [jobDefinitionName]
      spec_required:
        - jobDefinitionName
        - jobResources
        - modelQualityAppSpecification
        - modelQualityJobInput
        - modelQualityJobOutputConfig
        - roleARN
      caution: *caution

  Domain:
    title: SageMaker domain
    keys:
      domainID: {label: Domain ID, help: The ID that AWS gave the domain., read: item.DomainId, prefix: d-}
    identifier_help: The domain's name, ID or ARN.
    arn_pattern: 'sagemaker:domain/(?P<domainID>[\w-]+)'
    accepts: ['(?P<domainID>d-[\w-]+)']
    searchable: true
    list: {call: ListDomains, params: {MaxResults: '`100`'}, result: Domains}
    tags: *tags
    read:
      arn: item.DomainArn
      name: item.DomainName
      details: {status: item.Status}
      skip: {deleting: item.Status == 'Deleting'}
    ack:
      plural: domains
      required: [domainID]
      spec_required: [authMode, defaultUserSettings, domainName]
      status_identity: {domainID: domainID}
    crossplane:
      group: sagemaker
      kind: Domain
      plural: domains
      terraform: aws_sagemaker_domain
      external_name: domainID

  UserProfile:
    title: SageMaker user profile
    keys:
      userProfileName: {label: User profile name, help: The name of the user profile., read: item.UserProfileName}
      domainID: &domainID
        label: SageMaker domain
        help: The ID of the domain that it belongs to.
        read: item.DomainId
        prefix: d-
        refers_to: sagemaker.Domain
    identifier_help: The user profile's name, domain-id/name, or its ARN.
    arn_pattern: 'sagemaker:user-profile/(?P<domainID>[\w-]+)/[\w-]+'
    accepts: ['((?P<domainID>d-[\w-]+)/)?(?P<userProfileName>[\w-]+)']
    list:
      call: ListUserProfiles
      params: {MaxResults: '`100`', DomainIdEquals: domainID, UserProfileNameContains: userProfileName}
      result: UserProfiles
    # The listing has no ARN, and the case of the name in one cannot be foretold.
    extras:
      ownArn:
        call: DescribeUserProfile
        params: {DomainId: domainID, UserProfileName: userProfileName}
        result: UserProfileArn
        absent: [ResourceNotFound]
    tags: *tags
    read: {arn: ownArn, name: item.UserProfileName, details: {status: item.Status}, skip: {deleting: item.Status == 'Deleting'}}
    ack: {plural: userprofiles, required: [domainID, userProfileName], spec_required: [domainID, userProfileName]}
    crossplane:
      group: sagemaker
      kind: UserProfile
      plural: userprofiles
      terraform: aws_sagemaker_user_profile
      external_name: concat(domainID, '/', userProfileName)
      name_form: {help: "The domain's ID and the profile's name, joined by a slash."}
      for_provider: {domainId: domainID, userProfileName: userProfileName}

  Space:
    title: SageMaker space
    keys:
      spaceName: {label: Space name, help: The name of the space., read: item.SpaceName}
      domainID: *domainID
    identifier_help: The space's name, domain-id/name, or its ARN.
    arn_pattern: 'sagemaker:space/(?P<domainID>[\w-]+)/[\w-]+'
    accepts: ['((?P<domainID>d-[\w-]+)/)?(?P<spaceName>[\w-]+)']
    list:
      call: ListSpaces
      params: {MaxResults: '`100`', DomainIdEquals: domainID, SpaceNameContains: spaceName}
      result: Spaces
    extras:
      ownArn:
        call: DescribeSpace
        params: {DomainId: domainID, SpaceName: spaceName}
        result: SpaceArn
        absent: [ResourceNotFound]
    tags: *tags
    read:
      arn: ownArn
      name: item.SpaceName
      details:
        status: item.Status
        appType: item.SpaceSettingsSummary.AppType
        owner: item.OwnershipSettingsSummary.OwnerUserProfileName
      skip: {deleting: item.Status == 'Deleting'}
    ack: {plural: spaces, required: [domainID, spaceName], spec_required: [domainID, spaceName]}
    crossplane:
      group: sagemaker
      kind: Space
      plural: spaces
      terraform: aws_sagemaker_space
      external_name: arn
      name_form: {help: The ARN of the space., holds: arn}
      for_provider: {domainId: domainID, spaceName: spaceName}

  App:
    title: SageMaker app
    keys:
      appName: {label: App name, help: The name of the app., read: item.AppName}
      appType:
        label: App type
        help: The kind of app, such as JupyterLab.
        read: item.AppType
        enum: AppType
        choices:
          - JupyterServer
          - KernelGateway
          - DetailedProfiler
          - TensorBoard
          - CodeEditor
          - JupyterLab
          - RStudioServerPro
          - RSessionGateway
          - Canvas
      domainID: *domainID
      spaceName:
        label: Space
        help: The space that the app runs in, unless a user profile owns it.
        read: item.SpaceName
        optional: true
        refers_to: sagemaker.Space
      userProfileName:
        label: User profile
        help: The user profile that owns the app, unless it runs in a space.
        read: item.UserProfileName
        optional: true
        refers_to: sagemaker.UserProfile
    identifier_help: The app's name, owner/name, or its ARN.
    arn_pattern: 'sagemaker:app/(?P<domainID>[\w-]+)/[\w-]+/\w+/[\w-]+'
    accepts: ['(?P<appName>[\w-]+)']
    searchable: true
    list: {call: ListApps, params: {MaxResults: '`100`', DomainIdEquals: domainID}, result: Apps}
    extras:
      ownArn:
        call: DescribeApp
        params:
          DomainId: domainID
          AppType: appType
          AppName: appName
          SpaceName: spaceName
          UserProfileName: userProfileName
        result: AppArn
        absent: [ResourceNotFound]
    tags: *tags
    read:
      arn: ownArn
      # Most apps are called "default".
      name: concat(item.SpaceName || item.UserProfileName, '/', item.AppName)
      details: {status: item.Status, instanceType: item.ResourceSpec.InstanceType}
      skip: {deleting: "contains(['Deleted', 'Deleting'], item.Status)"}
    ack: {plural: apps, required: [appName, appType, domainID], spec_required: [appName, appType, domainID]}
    crossplane:
      group: sagemaker
      kind: App
      plural: apps
      terraform: aws_sagemaker_app
      external_name: arn
      name_form: {help: The ARN of the app., holds: arn}
      for_provider:
        appName: appName
        appType: appType
        domainId: domainID
        spaceName: spaceName
        userProfileName: userProfileName
